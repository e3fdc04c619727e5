// A provider swaps a model, and an admin hears of it and overrules the new rows.
import assert from "node:assert/strict";
import { converse } from "./console_people";
import { call, fill, go, inspect, openConsole, press, see } from "./console_steps";
import { chartRows, show } from "./explorer_steps";
import { audit, browserTest } from "./harness";

browserTest("two served versions get a row each and an alert, until an admin joins them", async (rig) => {
  await rig.serve("min_turns = 1\nconversations = 1\npacing = false\nquality_checks = false");
  for (const version of ["alpha-1.5", "maker/alpha-2.0 via Host"]) {
    rig.servedBy.set("alpha", version);
    for (let people = 0; people < 30; people++) {
      const { token } = await call(`${rig.url}/api/v1/studies/pilot/participants`, "POST", { consent: true });
      await converse(rig, token, ["Tell me about the tides, please"]);
    }
  }
  const page = await openConsole(rig, "studies/pilot/watch");
  await see(page, "The provider of alpha has served more than one version");
  await page.getByRole("row", { name: "maker/alpha-2.0 via Host alpha@alpha-2.0 30" }).waitFor();
  await inspect(page, "watch-versions");
  const ranked = async () => {
    await show(rig, page, "pilot", "?weighting=sample");
    return (await chartRows(page, "board"))
      .flat()
      .filter((text) => /^(alpha|beta)/.test(text ?? ""))
      .sort();
  };
  assert.deepEqual(await ranked(), ["alpha@alpha-1.5 (retired)", "alpha@alpha-2.0", "beta"]);
  await audit(page, "explorer-versions");

  await page.goto(`${rig.url}/admin#/studies/pilot/design`);
  await go(page, "Models");
  await fill(page, { "Version of maker/alpha-2.0 via Host": "alpha-1.5" });
  await inspect(page, "design-versions");
  await press(page, "Save");
  await fill(page, { "Reason for the amendment": "Only the name changed" });
  await press(page, "Save amendment");
  await see(page, "Saved as version 2.");
  assert.deepEqual(await ranked(), ["alpha", "beta"]);
});
