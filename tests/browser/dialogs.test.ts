import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { openConsole } from "./console_steps";
import { browserTest } from "./harness";
import { button, joined } from "./steps";

/** Runs in the page. Presses the button after the dialog has closed, but before the browser says so. */
async function closeAndReopen(opener: HTMLElement) {
  const dialog = document.querySelector("dialog");
  const announced = new Promise((resolve) => dialog?.addEventListener("close", resolve));
  dialog?.close();
  opener.click();
  await announced;
  await new Promise(requestAnimationFrame);
}

async function staysOpen(opener: Locator) {
  const page = opener.page();
  const element = await opener.elementHandle();
  await opener.click();
  await element?.evaluate(closeAndReopen);
  assert.equal(await page.locator("dialog[open]").count(), 1);
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  assert.ok(await opener.evaluate((each) => each === document.activeElement));
}

browserTest("the menu stays open when it is opened again at once", async (rig) => {
  await rig.serve("");
  await staysOpen(button(await joined(rig), "Menu"));
});

browserTest("a question in the console stays open when it is asked again at once", async (rig) => {
  await rig.serve("");
  await staysOpen(button(await openConsole(rig, "studies/pilot"), "Close"));
});
