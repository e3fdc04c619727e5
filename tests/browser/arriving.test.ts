import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { audit, browserTest, PHONE, type Rig } from "./harness";
import { admin, box, button, enrol, firstRecord, gate, heading } from "./steps";

const QUESTIONS = `
[[attributes]]
name = "region"
levels = ["Coast", "Rift"]
[[attributes]]
name = "county"
levels = [{ level = "Nakuru", when = { region = "Rift" } }]
`;
const PANEL = `${QUESTIONS}
[codes]
no_consent = "NOTHANKS"
screened_out = "SCREENED"
[recruitment]
entry = "platform"
participant_parameter = "pid"
exit_link = "https://panel.example/done?code={code}&who={participant}"
`;

const exitLink = (page: Page) => page.getByRole("link", { name: "Return to the study platform" }).getAttribute("href");

async function invitation(rig: Rig, run: string) {
  const { invitations } = await admin<{ invitations: { code: string }[] }>(rig, "POST", "invitations", { run });
  return `/s/pilot?invitation=${invitations[0]?.code}`;
}

browserTest("a panel's people share a browser, and each leaves with their own code and link", async (rig) => {
  await rig.serve(`${PANEL}[[quotas]]\nstratum = "region=Rift"\nplaces = 0`);
  const bare = `${rig.url}/s/pilot`;
  const page = await rig.open("/s/pilot", PHONE);
  await heading(page, "Please use your own link");
  await audit(page, "link-needed");
  await page.goto(`${bare}?pid={{unfilled}}`);
  await heading(page, "This link was not accepted");

  await page.goto(`${bare}?pid=ann`);
  await button(page, "I agree").click();
  assert.equal(page.url(), bare);
  await page.reload();
  await page.getByLabel("Coast").check();
  assert.equal(await page.getByRole("group").count(), 1, "an attribute with no level left is not asked");
  await button(page, "Continue").click();
  await button(page, "Start").click();
  await box(page).fill("Ann's private draft");
  await page.goto(`${bare}?added_by=an_app`);
  assert.equal(await box(page).inputValue(), "Ann's private draft");
  assert.deepEqual((await firstRecord(rig)).person.attributes, { region: "Coast" });

  await page.goto(`${bare}?pid=bob`);
  await button(page, "I agree").click();
  await page.getByLabel("Rift").check();
  await page.goto(`${bare}?pid=cat`);
  await button(page, "I do not agree").click();
  await page.getByText("NOTHANKS").waitFor();
  await page.reload();
  assert.equal(await exitLink(page), "https://panel.example/done?code=NOTHANKS&who=cat");

  await page.goto(`${bare}?pid=dan`);
  await enrol(page, "Coast");
  assert.equal(await box(page).inputValue(), "");
  await page.goto(`${bare}?pid=ann`);
  await heading(page, "You have already joined this study");

  await page.goto(`${bare}?pid=bob`);
  await enrol(page, "Rift", "Nakuru");
  await heading(page, "This study has no place for you");
  assert.equal(await exitLink(page), "https://panel.example/done?code=SCREENED&who=bob");
  await audit(page, "screened-out");
});

browserTest("a link stays in the address until it is exchanged, and a busy server is asked again", async (rig) => {
  await rig.serve(`${PANEL}places = 1`);
  const page = await rig.open("/healthz");
  const link = `${rig.url}/s/pilot?pid=ann&extra=1`;
  const mishaps = [429, 0, 503];
  const seen: unknown[] = [];
  const [held, release] = gate();
  await page.route("**/arrivals", async (route) => {
    seen.push([page.url(), route.request().postDataJSON()]);
    await held;
    const status = mishaps.shift();
    if (status === undefined) return route.fallback();
    return status ? route.fulfill({ status, json: { code: "busy" } }) : route.abort();
  });
  await page.goto(link);
  await page.getByText("Opening the study.").waitFor();
  await audit(page, "arriving");
  release();
  await heading(page, "Before you begin");
  assert.deepEqual(seen, Array(4).fill([link, { parameters: { pid: "ann", extra: "1" } }]));

  // A ticket that has run out is replaced from the link, without the person noticing.
  const expired = { status: 403, json: { code: "link_expired" } };
  await page.route("**/participants", (route) => route.fulfill(expired), { times: 1 });
  await enrol(page, "Coast");
  await box(page).waitFor();

  await page.goto(`${rig.url}/s/pilot?pid=bob`);
  await heading(page, "This study is full");
  await audit(page, "study-full");
  await page.route("**/arrivals", (route) => route.fulfill(expired));
  await button(page, "Try again").click();
  await heading(page, "This link has expired");
});

browserTest("a preview of a draft works once, and carries on from another device", async (rig) => {
  await rig.serve(`state = "draft"\n${QUESTIONS}`);
  const link = await invitation(rig, "preview");
  const page = await rig.open(link);
  await page.getByText("This is a preview.").waitFor();
  const tab = await page.context().newPage();
  await tab.goto(rig.url + link);
  await heading(tab, "Before you begin");
  for (const each of [page, tab]) {
    await each.bringToFront();
    await enrol(each, "Coast");
    await box(each).waitFor();
  }
  await tab.close();
  await page.getByText("This is a preview.").waitFor();
  await button(page, "Menu").click();
  await button(page, "Continue on another device").click();
  const resume = await page.locator("dialog code").innerText();
  await audit(page, "chat-device");
  await button(page, "Close").click();
  await box(page).fill("Left on the first device");

  const phone = await rig.open(link, PHONE);
  await heading(phone, "This invitation has been used");
  await phone.goto(`${rig.url}/s/pilot`);
  await heading(phone, "This study is not open");
  await phone.goto(resume);
  await box(phone).waitFor();
  assert.equal(phone.url(), `${rig.url}/s/pilot`);
  await button(phone, "Menu").click();
  await audit(phone, "chat-menu");

  await page.goto(rig.url + (await invitation(rig, "preview")));
  await enrol(page, "Coast");
  assert.equal(await box(page).inputValue(), "");
  await page.goto(resume);
  await page.waitForFunction(() => document.querySelector("textarea")?.value === "Left on the first device");
  assert.equal((await admin<{ total: number }>(rig, "GET", "participants")).total, 2);
});
