import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Page } from "playwright-core";
import { audit, browserTest, DESKTOP, PHONE } from "./harness";
import { box, button, choose, firstRecord, gate, heading, joined, say } from "./steps";

async function paste(page: Page, words: string) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), words);
  await box(page).press("Control+V");
}

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await box(page).press(key);
}

browserTest("pasting and leaving are counted, a topic is offered, and attention is checked", async (rig) => {
  const topic = "Planning a trip";
  await rig.serve(
    `min_turns = 2\nconversations = 1\npacing = false\ntopics = ["${topic}"]\n[quality]\nattention_checks = 1`,
  );
  const page = await joined(rig, { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByText(topic).waitFor();
  await audit(page, "chat-topic");
  await paste(page, "deleted again");
  await press(page, "Control+A", "Backspace");
  await paste(page, topic);
  await page.keyboard.insertText(" dictated ");
  await paste(page, "to Rome 🙂");
  await press(page, "Control+A", "Control+X", "Control+V");
  const leave = () =>
    page.evaluate(() => {
      for (const type of ["blur", "focus"]) dispatchEvent(new Event(type));
    });
  await leave();
  await page.reload();
  assert.equal(await box(page).inputValue(), `${topic} dictated to Rome 🙂`);
  await leave();
  await button(page, "Send").click();
  await page.locator(".reply[aria-busy=false]").nth(1).waitFor();
  await say(page, "What should I see first?");

  await button(page, "Compare the models").click();
  const rows = await page.locator("legend").allInnerTexts();
  const row = rows.findIndex((legend) => legend.startsWith("To show that you are reading"));
  assert.ok(rows.length === 6 && row > 0 && row < 5, rows.join("\n"));
  await choose(page, "Model B");
  const asked = rows[row]?.match(/“(.*)”/)?.[1];
  await page.getByRole("group").nth(row).getByLabel(String(asked)).check();
  await page.reload();
  await heading(page, "Which model did better?");
  assert.deepEqual(await page.locator("legend").allInnerTexts(), rows);
  await audit(page, "chat-attention");
  await button(page, "Submit my choices").click();
  await heading(page, "Thank you, you have finished");

  const [conversation] = (await firstRecord(rig)).conversations;
  assert.deepEqual(
    conversation?.turns.map((turn) => [turn.pasted, turn.focus_changes]),
    [
      [9, 2],
      [0, 0],
    ],
  );
  assert.deepEqual(Object.values(conversation.choices), Array(5).fill("b"));
  assert.equal(conversation.attention?.answer, conversation.attention?.expected ?? "none");
});

browserTest("a judge model's late warnings are shown, and can end the study between steps", async (rig) => {
  let [held, release] = gate();
  const judge = createServer(async (request, response) => {
    const content = (await text(request)).match(/or (\d+) if it is low-effort/)?.[1];
    await held;
    response.end(`data: ${JSON.stringify({ choices: [{ delta: { content }, finish_reason: "stop" }] })}\n\n`);
  }).unref();
  await once(judge.listen(0, "127.0.0.1"), "listening");
  await rig.serve(`min_turns = 1\nmax_warnings = 2\npacing = false
    [quality]\njudge = "judge"\njudge_warns = true
    [[models]]\nname = "judge"\napi = "openai"\nmodel = "judge"\ncompete = false
    base_url = "http://127.0.0.1:${(judge.address() as AddressInfo).port}"`);
  const page = await joined(rig, PHONE);
  await say(page, "Say whatever you like about stuff");
  await button(page, "Compare the models").waitFor();
  release();
  const warning = await page.locator(".dock .warning").innerText();
  assert.match(warning, /Say whatever you like.*very little effort.*Warning 1 of 2/);
  assert.doesNotMatch(warning, /does not count/);
  await audit(page, "chat-late-warning");
  await button(page, "Close").click();
  await page.locator(".turn").getByText("Warning 1 of 2").waitFor();

  [held, release] = gate();
  await say(page, "More of that stuff again");
  await button(page, "Compare the models").click();
  release();
  await page.getByText("Warning 2 of 2").waitFor();
  await page.locator(".turn").first().getByText("Warning 1 of 2").waitFor();
  await button(page, "Continue").click();
  await heading(page, "Your study has ended");
  judge.close();
});
