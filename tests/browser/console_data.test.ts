import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { admin, download, field, fill, go, inspect, openConsole, press, see } from "./console_steps";
import { browserTest } from "./harness";

browserTest("a researcher takes the report, the private export and a release from the Data tab", async (rig) => {
  await rig.start("demo");
  const page = await openConsole(rig, "studies/demo/watch", "researcher");
  await go(page, "Data");
  await see(page, "This is a practice study, and its files say so.");
  const zip = async (button: string) => {
    const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
    // A zip holds its files' names as they are.
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path(), "latin1") };
  };

  assert.match(await download(page, "Download the report"), /^<!doctype html>/i);
  await field(page, "Board").selectOption("strict");
  const own = await zip("Download the private export");
  assert.equal(own.name, "demo-private-with-small-groups.zip");
  assert.match(own.bytes, /demo-private\/messages\.jsonl/);

  await field(page, "Board").selectOption("default");
  await fill(page, { "Smallest group": "3" });
  await field(page, "Include text from people who permitted it").check();
  await press(page, "Download the release");
  await see(page, "not below the study's 5");
  await inspect(page, "data");
  await fill(page, { "Smallest group": "10" });
  const release = await zip("Download the release");
  assert.equal(release.name, "demo-release.zip");
  assert.match(release.bytes, /demo-release\/README\.md/);
  assert.doesNotMatch(release.bytes, /left_out/);

  const { entries } = await admin(rig, "audit");
  assert.deepEqual(
    entries.slice(0, 2).map(({ actor, detail }: Record<string, string>) => [actor, detail]),
    [
      ["analyst", "public release, with text, default board"],
      ["analyst", "private, with text, strict board"],
    ],
  );
  await page.getByRole("link", { name: "Open the explorer" }).click();
  await page.waitForURL(/\/s\/demo\/results/);
});
