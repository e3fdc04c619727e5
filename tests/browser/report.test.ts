import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ADMIN_TOKEN, audit, browserTest, PHONE } from "./harness";

/** Long names that cannot wrap at a space, on six axes, and eight jobs that each order the models their own way. */
function crowdedVotes() {
  const rows = ["model_a,model_b,axis,job,wins_a,wins_b,ties"];
  const model = (number: number) => `${"W".repeat(90)}${number % 13}`;
  for (let row = 0; row < 6 * 8 * 13; row++) {
    const [axis, job, wins] = [row % 6, Math.floor(row / 6) % 8, 5 + ((row * row) % 41)];
    const first = Math.floor(row / 48);
    rows.push(`${model(first)},${model(first + 1)},helpfulness_and_clarity_${axis},Administration${job},${wins},20,5`);
  }
  return rows.join("\n");
}

browserTest("a report opens from a file, offline, and suits a phone and a printer", async (rig) => {
  await rig.start("demo");
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}` };
  const answer = await fetch(`${rig.url}/api/v1/admin/studies/demo/report`, { headers });
  const folder = mkdtempSync(join(tmpdir(), "hustings-report-"));
  rig.cleanUps.push(() => rmSync(folder, { recursive: true }));
  const address = pathToFileURL(join(folder, "report.html"));
  writeFileSync(address, await answer.text());

  const page = await rig.open("/healthz", PHONE);
  await page.context().unrouteAll();
  await page.context().setOffline(true);
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(address.href);
  assert.match(await page.locator("#headline").innerText(), /Practice Thorough/);
  assert.equal(await page.locator("#board-figure").getByRole("img").count(), 4);
  await audit(page, "report");
  assert.deepEqual(requests, [address.href]);

  const crowded = join(folder, "crowded.html");
  const flags = ["-", "--by", "job", "--min-ess", "50", "--no-fragility", "--out", crowded];
  execFileSync(process.env.HUSTINGS_BINARY ?? "build/hustings", ["report", ...flags], {
    input: crowdedVotes(),
    stdio: "pipe",
  });
  await page.goto(pathToFileURL(crowded).href);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  assert.ok(((await page.locator("#ranks-1 .names").boundingBox())?.width ?? 0) > 100);
  // The width of A4 within its margins, where nothing can be scrolled to.
  await page.setViewportSize({ width: 687, height: 1000 });
  await page.emulateMedia({ media: "print" });
  const tooWide = await page
    .locator("figure")
    .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.id));
  assert.deepEqual(tooWide, []);
  assert.ok(((await page.locator("#ranks-1 svg").boundingBox())?.width ?? 0) > 400);
});
