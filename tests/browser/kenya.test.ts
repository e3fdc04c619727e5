// config/examples/kenya.toml, which shares no question or text with the default study.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { audit, browserTest, type Rig } from "./harness";
import { addTranscripts, KENYA, MESSAGES, Visit } from "./kenya_steps";

const STUDY = readFileSync(KENYA, "utf8");
const wordsIn = (text: string) => text.toLowerCase().match(/\p{L}+/gu) ?? [];

/** Every word that the study has for participants, and that this one types. */
const KNOWN = new Set([
  ...wordsIn([...STUDY.replace(/\{\w+\}/g, "").matchAll(/"""[^"]*"""|"[^"\n]*"/g), ...MESSAGES].join(" ")),
]);

/** Runs in the page. What it shows or says, but for the models' replies, codes, and the receipt's id and date. */
function pageText() {
  const copy = document.body.cloneNode(true) as HTMLElement;
  for (const part of copy.querySelectorAll("noscript, .reply .markdown, .transcript > .unseen, code, .receipt > p"))
    part.remove();
  const said = [...copy.querySelectorAll("*")].flatMap((element) => [
    ...["aria-label", "placeholder", "title", "alt"].map((name) => element.getAttribute(name)),
    ...[...element.childNodes].map((node) => (node instanceof Text ? node.data : "")),
  ]);
  return [document.title, ...said].join(" ");
}

/** Runs in the page. Whatever sticks out of its box, or is squeezed until it cannot be read. */
function cramped() {
  const text = Number.parseFloat(getComputedStyle(document.body).fontSize);
  const sticksOut = (element: Element) => element.scrollWidth > element.clientWidth + 1;
  const squeezed = ({ clientWidth }: Element) => clientWidth > 0 && clientWidth < 6 * text;
  return [
    ...[...document.querySelectorAll("html, dialog, .sheet, .panel, .option, button, .afterword")].filter(sticksOut),
    ...[...document.querySelectorAll(".bar > strong, textarea")].filter(squeezed),
  ].map((element) => element.outerHTML.slice(0, 60));
}

async function openStudy(rig: Rig, width: number, height: number, textSize = 16) {
  await rig.start("serve", KENYA);
  await addTranscripts(rig);
  const page = await rig.open("/healthz", { viewport: { width, height }, hasTouch: true, isMobile: true });
  await (await page.context().newCDPSession(page)).send("Page.setFontSizes", { fontSizes: { standard: textSize } });
  await page.goto(`${rig.url}/s/kenya`);
  return page;
}

async function takeStudy(rig: Rig, page: Page, check?: (screen: string) => Promise<void>) {
  const visit = new Visit(page, async (screen) => {
    assert.deepEqual(await page.evaluate(cramped), [], screen);
    await check?.(screen);
  });
  await visit.takeStudy(rig);
  assert.deepEqual([...visit.keys.faults], []);
}

test("the example has its own version of every text, with the same placeholders", () => {
  const texts = (file: string) =>
    [...file.matchAll(/^(\w+) = "(.*)"$/gm)].map(([, key, text = ""]) => ({
      shape: `${key} ${text.match(/\{\w+\}/g)?.sort() ?? ""}`,
      text,
    }));
  const defaults = texts(readFileSync("config/defaults/texts.toml", "utf8"));
  const own = texts(STUDY.split("\n[texts]\n")[1] ?? "");
  assert.deepEqual(own.map(({ shape }) => shape).sort(), defaults.map(({ shape }) => shape).sort());
  assert.deepEqual(
    own.filter(({ text }) => defaults.some((each) => each.text === text)),
    [],
  );
});

browserTest("a study in Swahili shows no English, on a phone and by keyboard alone", async (rig) => {
  const page = await openStudy(rig, 360, 640);
  await takeStudy(rig, page, async (screen) => {
    const strangers = wordsIn(await page.evaluate(pageText)).filter((word) => !KNOWN.has(word));
    assert.deepEqual(strangers, [], screen);
    await audit(page, `${screen}-kenya`);
  });
  assert.equal(await page.getAttribute("html", "lang"), "sw");
  assert.ok((await page.locator(".receipt > p").innerText()).startsWith("Kumbukumbu"));
});

browserTest("it fits the narrowest phone, with text at twice the size", async (rig) => {
  await takeStudy(rig, await openStudy(rig, 320, 568, 32));
});

browserTest("on a phone held sideways, a new conversation shows its message box", async (rig) => {
  const page = await openStudy(rig, 640, 360);
  await takeStudy(rig, page, async (screen) => {
    if (!["chat-empty", "chat-second"].includes(screen)) return;
    const box = await page.locator(".composer textarea").boundingBox();
    assert.ok(box && box.y + box.height <= 360, screen);
  });
});
