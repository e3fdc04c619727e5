import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { call, confirm, field, fill, go, inspect, openConsole, press, see } from "./console_steps";
import { audit, browserTest, PHONE, type Rig } from "./harness";
import { overhear, questions, READ, seated, servePanelOnly, submit, transcripts } from "./panel_steps";
import { admin, answerQuestionnaire, button, heading, joined, judge, say, tabTo } from "./steps";

const HOSTILE = `<img src=x onerror="document.title='run'"> <script>document.title='run'</script>`;
const cards = (page: Page) => page.locator(".candidate");
const pressFirst = (page: Page, label: string) =>
  page
    .getByRole("button", { name: `${label}: Conversation` })
    .first()
    .click();

async function assertInert(page: Page) {
  assert.ok((await page.locator(".message").first().innerText()).includes(HOSTILE));
  assert.equal(await page.locator("main img, main script, main a[href^=javascript]").count(), 0);
  assert.notEqual(await page.title(), "run");
}

/** Has the one conversation, permitting panels to read it, and finishes. */
async function author(rig: Rig, ...messages: string[]) {
  const page = await rig.open("/s/pilot");
  await page.getByLabel("Other participants may read my conversations").check();
  await button(page, "I agree").click();
  await answerQuestionnaire(page);
  await button(page, "Continue").click();
  await see(page, "you may be asked to judge other people's conversations: up to 2.");
  await button(page, "Start").click();
  for (const message of messages) await say(page, message);
  await judge(page);
  await heading(page, "Thank you, you have finished");
  return page;
}

async function withdraw(page: Page) {
  for (const name of ["Menu", "Withdraw from the study"]) await press(page, name);
  await page.getByLabel("I understand that this cannot be undone").check();
  await press(page, "Withdraw and erase");
  await heading(page, "You have withdrawn");
}

browserTest(
  "a conversation goes from its author, through approval, to a panellist, until it is erased",
  async (rig) => {
    await rig.serve("conversations = 1\nmin_turns = 1\npacing = false\n[panel]\nsize = 3\ntasks = 2");
    rig.script = (_, message) => [`You said: ${message}\n\n[press](javascript:alert(1)) ${HOSTILE}`];
    const writer = await author(rig, `I am Marigold, at mg@example.org. ${HOSTILE}`, "Where in Ambleside can I swim?");
    const { participant: pseudonym } = await (await writer.request.get(`${rig.url}/api/v1/me`)).json();

    const desk = await openConsole(rig, "studies/pilot/watch");
    await desk.getByRole("link", { name: "1 conversation awaits approval" }).click();
    await see(desk, "I am Marigold, at [email].");
    await assertInert(desk);
    assert.doesNotMatch(await desk.locator("main").innerText(), /alpha|beta|example\.org/);
    await inspect(desk, "panel-queue");

    await desk
      .locator(".message p")
      .first()
      .evaluate((message) => {
        const words = message.firstChild as Node;
        getSelection()?.setBaseAndExtent(words, "I am".length, words, "I am Marigold".length);
      });
    await pressFirst(desk, "Strike out");
    assert.equal(await field(desk, "Phrase").inputValue(), "Marigold");
    await audit(desk, "chat-console-panel-strike");
    await press(desk, "Strike it out");
    await see(desk, "I am [removed], at [email].");
    await pressFirst(desk, "Strike out");
    await fill(desk, { Phrase: "Keswick" });
    await press(desk, "Strike it out");
    await desk.getByRole("dialog").getByRole("alert").waitFor();
    await fill(desk, { Phrase: "Ambleside" });
    await press(desk, "Strike it out");
    await see(desk, "Where in [removed] can I swim?");
    await desk.getByLabel("Show the plain text").check();
    await pressFirst(desk, "Approve");
    await see(desk, "Nothing awaits approval.");

    const [reader, late] = [await joined(rig, PHONE), await joined(rig)];
    const heard = overhear(reader);
    for (const page of [reader, late]) {
      await say(page, "Tell me about lighthouses");
      await judge(page);
      await heading(page, "Next: other people's conversations");
      await audit(page, "panel-introduction");
      await press(page, "Continue");
      await page.reload();
      await heading(page, READ);
      await heading(page, "Their message 2 of 2");
      await assertInert(page);
      await audit(page, "panel-long-task");
    }
    await submit(reader, "Model B");
    await see(reader, "you have finished early");
    assert.match(await heard(), /I am \[removed\]/);
    assert.doesNotMatch(await heard(), new RegExp(`alpha|beta|Marigold|Ambleside|mg@|${pseudonym}`));

    await go(desk, "Panel");
    await desk.getByRole("row", { name: "Everyone 1 of 3 1 1" }).waitFor();
    await inspect(desk, "panel-progress");
    await go(desk, "Review", "Everyone");
    await desk.getByRole("row", { name: "1, and 1 on panels" }).getByRole("link").click();
    await desk.getByRole("row", { name: "B, B, B, B, B" }).waitFor();
    await inspect(desk, "panel-person");

    await withdraw(writer);
    await submit(late, "Tie");
    await heading(late, "Thank you, you have finished");
    assert.match(await late.locator(".code code").innerText(), /^H[0-9A-F]{7}$/);
    await go(desk, "Text", "Approved");
    await see(desk, "None is approved yet.");
  },
);

browserTest("an admin uploads transcripts and works through them, and a researcher can only read", async (rig) => {
  await servePanelOnly(rig, "size = 1\ntasks = 1");
  const page = await openConsole(rig, "studies/pilot/watch");
  await see(page, "Nobody can join: no approved conversation has a free seat");
  await inspect(page, "panel-only-watch");
  assert.doesNotMatch(await page.locator("main").innerText(), /Sent a message|tokens/);
  await page.getByRole("link", { name: "Add transcripts" }).click();
  const pick = (buffer: Buffer) =>
    field(page, "Choose a file").setInputFiles({ name: "talks.jsonl", mimeType: "text/plain", buffer });
  const add = async (text: string) => {
    await pick(Buffer.from(text));
    await page.getByRole("status").getByText("talks.jsonl").waitFor();
    await press(page, "Add the transcripts");
  };
  await pick(Buffer.from(transcripts("Un café?"), "latin1"));
  await see(page, "talks.jsonl is not UTF-8 text.");
  await add("conversation_id,prompt\n1,Hello");
  await see(page, "Confirm that the authors permitted this.");
  await page.getByLabel("permitted others to read").check();
  await press(page, "Add the transcripts");
  await page
    .getByRole("alert")
    .getByText(/talks\.jsonl.*model_a/)
    .waitFor();
  await add(transcripts("Write to mg@example.org", ...questions(12)));
  await see(page, "13 conversations added.");
  await see(page, "[email] 3 times");
  assert.equal(await page.getByLabel("permitted others to read").isChecked(), false);
  await inspect(page, "panel-upload");

  await page.getByRole("link", { name: "Read and approve them" }).click();
  await see(page, "Page 1 of 2");
  const [first, second] = await cards(page).locator("h2").allInnerTexts();
  await tabTo(page, `Reject: ${first}`);
  await page.keyboard.press("Enter");
  await page.locator(":focus > .title", { hasText: second }).waitFor();
  await press(page, "Next page");
  await confirm(page, "Approve these 2", "Approve them");
  await see(page, "Approved (2)");
  await button(page, "Approve these 10").waitFor();

  const panellist = await seated(rig);
  await button(panellist, "Report or skip").last().click();
  await panellist.getByLabel("Offensive or upsetting").check();
  await panellist.getByRole("button", { name: "Report and skip it" }).click();
  await see(panellist, "here is a different conversation");
  await confirm(page, "Approve these 10", "Approve them");
  await see(page, "Reported by 1 panellist: offensive.");
  assert.equal(await cards(page).count(), 1);

  await go(page, "Approved");
  await see(page, "Page 1 of 2");
  for (const left of [2, 3]) {
    await pressFirst(page, "Take the approval back");
    await see(page, `To approve (${left})`);
    await page.locator(".candidate:focus").waitFor();
  }
  await go(page, "To approve");
  await press(page, "Approve these 2");
  await see(page, "This leaves 1 reported one for you to decide.");
  await press(page, "Approve them");
  await see(page, "To approve (1)");
  await go(page, "Rejected");
  await pressFirst(page, "Consider again");
  await see(page, "None has been rejected.");

  const researcher = await openConsole(rig, "studies/pilot/text/pending", "researcher");
  await cards(researcher).nth(1).waitFor();
  assert.equal(await researcher.locator("main button").count(), 0);
  await inspect(researcher, "panel-researcher");
  await researcher.goto(`${rig.url}/admin#/studies/pilot/panel/transcripts`);
  await heading(researcher, "No such page");
});

browserTest("the Panel tab says how to turn panels on, and the forms do it", async (rig) => {
  await rig.serveEmpty();
  const models = ["terse", "thorough"].map((name) => ({ name, model: name, api: "practice" }));
  const settings = { study: { id: "pilot", title: "Pilot study" }, models, recruitment: { places: 60 } };
  await call(`${rig.url}/api/v1/admin/studies`, "POST", { settings });
  const page = await openConsole(rig, "studies/pilot/panel");
  await heading(page, "Panels are off");
  await inspect(page, "panel-off");
  await page.getByRole("link", { name: "Design → Panels" }).click();
  await fill(page, { "Panel size": "4", "Most tasks for each person": "8", "Their own conversations first": "0" });
  await field(page, "Share the seats by").selectOption("age");
  await see(page, "which 3 levels of age cannot share evenly");
  await field(page, "35 to 54").uncheck();
  await page.getByLabel("also predicts").check();
  await see(page, "With 60 people, at most 120 conversations get a full panel.");
  await inspect(page, "design-panels");

  await go(page, "Money");
  await fill(page, { Reward: "2", "Bonus for each panel task": "0.25", "Platform fee (%)": "0" });
  await see(page, "a person costs up to £4.00, and 60 places cost up to £240.00");
  assert.doesNotMatch(await page.locator("main").innerText(), /tokens|Cap for|each conversation/);
  await go(page, "Models");
  await see(page, "A panel-only study calls no model");
  assert.equal(await field(page, "Connection").count(), 0);
  await press(page, "Save");
  await page.getByText("unsaved", { exact: true }).waitFor({ state: "detached" });
  const saved = await admin<{ settings: { panel: object } }>(rig, "GET", "design");
  assert.deepEqual(saved.settings.panel, { size: 4, tasks: 8, by: "age", levels: ["18-34", "55+"], vicarious: true });
  await page.goto(`${rig.url}/admin#/studies/pilot/panel`);
  await see(page, "judged by 4 people, 2 from each of 2 levels of age");
});
