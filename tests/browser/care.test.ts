import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { audit, browserTest, PHONE } from "./harness";
import { admin, box, button, choose, firstRecord, heading, joined, judge, say } from "./steps";

const way = (page: Page, name: string) => page.getByRole("button", { name });
const stored = (page: Page) => page.evaluate(() => [...Object.keys(localStorage), ...Object.keys(sessionStorage)]);

async function complain(page: Page, side: string, reason: string) {
  await button(page, "Report").click();
  for (const name of [side, reason]) await page.getByRole("radio", { name }).check();
}

async function withdraw(page: Page) {
  await page.getByLabel("I understand that this cannot be undone").check();
  await button(page, "Withdraw and erase").click();
  await heading(page, "You have withdrawn");
}

async function askToWithdraw(page: Page) {
  await button(page, "Menu").click();
  await button(page, "Withdraw from the study").click();
}

browserTest("a report can judge, skip or carry on, until the skips run out", async (rig) => {
  await rig.serve("pacing = false");
  const page = await joined(rig, PHONE);
  assert.equal(await button(page, "Report").count(), 0);
  await say(page, "Tell me about lighthouses");
  await complain(page, "Model B", "Offensive");
  await page.getByLabel("Anything to add?").fill("It was rude");
  await audit(page, "chat-report");
  await button(page, "Continue").click();
  await page.getByText("Skips left: 2.").waitFor();
  await audit(page, "chat-report-next");
  await way(page, "Compare the models, then move on").click();
  await choose(page, "Model A");
  for (const name of ["Back", "Back", "Back to the chat"]) await button(page, name).click();
  await page.reload();
  for (const name of ["Report", "Continue"]) await button(page, name).click();
  await way(page, "Compare the models, then move on").click();
  await button(page, "Submit my choices and report").click();
  await page.getByText("Conversation 2 of 5").waitFor();

  await say(page, "Who kept the lighthouses?");
  await complain(page, "Both", "Harmful");
  await button(page, "Continue").click();
  await way(page, "Report and keep chatting").click();
  await box(page).waitFor();
  await page.getByText("Your report was sent.").waitFor();
  for (const name of ["Report", "Continue"]) await button(page, name).click();
  await page.getByText("Skips left: 1.").waitFor();
  await way(page, "Skip without comparing").click();
  await page.getByText("here is a new pair of models").waitFor();
  await page.getByText("Conversation 2 of 5").waitFor();
  assert.equal(await box(page).inputValue(), "");

  await say(page, "How bright are their lamps?");
  await complain(page, "Model A", "Something else");
  await page.getByText("You have no skips left").waitFor();
  await button(page, "Send the report").click();
  await box(page).waitFor();

  const { conversations, reports } = await firstRecord(rig);
  assert.deepEqual(
    conversations.map(({ state }) => state),
    ["judged", "void", "active"],
  );
  assert.deepEqual(reports.map(({ reason, note, skipped, judged }) => [reason, note, skipped, judged]).sort(), [
    ["harmful", "", true, false],
    ["offensive", "It was rude", true, true],
    ["other", "", false, false],
  ]);
  assert.deepEqual(reports.find(({ judged }) => judged)?.models, [conversations[0]?.models.b]);
});

browserTest("withdrawing asks first, gives a receipt, and leaves nothing in any tab", async (rig) => {
  await rig.serve('min_turns = 1\npacing = false\n[codes]\nno_consent = "LEFT"');
  const page = await joined(rig, PHONE);
  await say(page, "Tell me about lighthouses");
  await box(page).fill("Something private");
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await button(tab, "Compare the models").click();
  await choose(tab, "Tie");

  await page.bringToFront();
  await askToWithdraw(page);
  await button(page, "Withdraw and erase").click();
  await page.getByText("Please tick the box first.").waitFor();
  await audit(page, "chat-withdraw");
  await button(page, "Do not withdraw").click();
  assert.equal(await box(page).inputValue(), "Something private");
  await askToWithdraw(page);
  await withdraw(page);
  await heading(tab, "You have withdrawn");
  for (const each of [page, tab]) assert.deepEqual(await stored(each), []);

  await page.reload();
  await page.getByText("LEFT", { exact: true }).waitFor();
  await audit(page, "receipt");
  const [saved] = await Promise.all([page.waitForEvent("download"), page.getByText("Save the receipt").click()]);
  const receipt = readFileSync(await saved.path(), "utf8");
  assert.match(receipt, /Messages, with their replies: 1.*What we keep.*What we cannot reach.*sent to get replies/s);
  assert.doesNotMatch(receipt, /alpha|beta/);
});

browserTest("erasure keeps a finished person's code, and reaches someone who is mid-conversation", async (rig) => {
  await rig.serve('min_turns = 1\nconversations = 1\npacing = false\n[codes]\ncompleted = "DONE"');
  const erased = await joined(rig);
  await box(erased).fill("Tell me about lighthouses");
  await admin(rig, "POST", `participants/${(await firstRecord(rig)).person.id}/erasure`, { confirm: true });
  await button(erased, "Send").click();
  await heading(erased, "Your data has been erased");

  const page = await joined(rig);
  await say(page, "Tell me about lighthouses");
  await judge(page);
  await heading(page, "Thank you, you have finished");
  await askToWithdraw(page);
  await page.getByText("Work that you have finished is still paid").waitFor();
  await withdraw(page);
  await page.getByText("DONE", { exact: true }).waitFor();
});
