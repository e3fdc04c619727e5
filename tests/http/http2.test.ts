// In TypeScript because Node, unlike Python, has an HTTP/2 server of its own.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createSecureServer } from "node:http2";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const run = promisify(execFile);

test("calls to one provider share one HTTP/2 connection, and a broken stream spoils no other", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "hustings-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const [key, cert, study] = ["key.pem", "cert.pem", "study.toml"].map((name) => join(folder, name));
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=stand-in -addext subjectAltName=IP:127.0.0.1";
  await run("openssl", [...request.split(" "), "-keyout", key, "-out", cert]);

  let connections = 0;
  const server = createSecureServer({ key: readFileSync(key), cert: readFileSync(cert) });
  context.after(() => server.close());
  server.on("session", () => connections++);
  server.on("stream", async (stream, headers) => {
    const send = (choice: object) => stream.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
    stream
      .on("error", () => {})
      .resume()
      .respond({ ":status": 200 });
    for (let chunk = 0; chunk < 20; chunk++) {
      if (chunk === 5 && headers["x-model"] === "0") return stream.destroy(new Error("reset"));
      send({ delta: { content: "word ".repeat(1000) } });
      await sleep(10);
    }
    send({ finish_reason: "stop" });
    stream.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const address = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const model = (n: number) =>
    `[[models]]\nname = "m${n}"\napi = "openai"\nmodel = "m"\nbase_url = "${address}"\nca_file = "${cert}"\nheaders = { X-Model = "${n}" }\ngap_timeout = 10\n`;
  writeFileSync(study, `[study]\nid = "pilot"\n${Array.from({ length: 30 }, (_, n) => model(n)).join("")}`);
  const { stdout } = await run(process.env.HUSTINGS_BINARY ?? "build/hustings", [
    "check",
    study,
    "--format",
    "json",
  ]).catch((error) => error);
  const results: { ok: boolean; advice: string }[] = JSON.parse(stdout).models;
  assert.deepEqual(
    results.map(({ ok }) => ok),
    [false, ...Array(29).fill(true)],
    stdout,
  );
  assert.match(results[0].advice, /broke off/);
  assert.equal(connections, 1);
});
