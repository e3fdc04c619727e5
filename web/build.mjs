// Bundles every page into the folder given: one HTML file for each, and assets named by their contents.
import { rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build } from "esbuild";

// From each page's address back up to the root, so that a proxy may mount the server under any path.
const pages = { index: "", admin: "", participant: "../", results: "../../" };
const folder = process.argv[2];
if (!folder) throw new Error("usage: node web/build.mjs FOLDER");

await rm(folder, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: [
    ...Object.keys(pages).map((page) => ({ in: `web/${page}/main.tsx`, out: page })),
    { in: "web/shared/icon.svg", out: "icon" },
  ],
  outdir: join(folder, "assets"),
  entryNames: "[name]-[hash]",
  bundle: true,
  format: "esm",
  minify: true,
  metafile: true,
  target: ["chrome100", "firefox100", "safari15"],
  loader: { ".woff2": "file", ".svg": "copy" },
  // KaTeX lists these after WOFF2, which every one of those browsers takes.
  external: ["*.woff", "*.ttf"],
});

const files = Object.keys(metafile.outputs).map((path) => basename(path));
for (const [page, root] of Object.entries(pages)) {
  /** @type {(name: string, ending: string) => string} */
  const asset = (name, ending) =>
    `${root}assets/${files.find((file) => file.startsWith(`${name}-`) && file.endsWith(ending))}`;
  await writeFile(
    join(folder, `${page}.html`),
    `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="color-scheme" content="light dark">
<title>Hustings</title>
<link rel="icon" href="${asset("icon", ".svg")}">
<link rel="stylesheet" href="${asset(page, ".css")}">
<script type="module" src="${asset(page, ".js")}"></script>
<body><noscript>This page needs JavaScript.</noscript></body>
</html>
`,
  );
}
