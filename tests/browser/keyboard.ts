// Someone who has only a keyboard, and must always be able to see where they are.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";

const MOST_PRESSES = 60;

/** Runs in the page, once it has drawn. Says what keeps a person from seeing the focus, if anything does. */
async function focusFault(): Promise<string | undefined> {
  for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement) || focused === document.body) return "the focus is lost";
  const name = focused.ariaLabel ?? (focused.closest("label") ?? focused).textContent?.slice(0, 40);
  if (focused.tabIndex >= 0 && getComputedStyle(focused).outlineStyle === "none") return `"${name}" has no outline`;
  const { left, width, top, bottom, height } = focused.getBoundingClientRect();
  const seen = [top + 3, bottom - 3].map((y) => focused.contains(document.elementFromPoint(left + width / 2, y)));
  // Something that fills most of the screen need not fit in it.
  return seen.every(Boolean) || (height > innerHeight / 2 && seen.some(Boolean)) ? undefined : `"${name}" is hidden`;
}

export class Keyboard {
  /** Each time that the focus could not be seen. */
  readonly faults = new Set<string>();
  private last = "the start";

  constructor(private readonly page: Page) {}

  async look() {
    const fault = await this.page.evaluate(focusFault);
    if (fault) this.faults.add(`after "${this.last}", ${fault}`);
  }

  /** Tabs to the control whose name starts so. With `backwards`, Shift is held. */
  async reach(name: string, { backwards = false } = {}) {
    for (let presses = 0; presses < MOST_PRESSES; presses++) {
      const here = await this.page.evaluate(() => {
        const focused = document.querySelector(":focus:not([tabindex='-1'])");
        return focused?.ariaLabel ?? (focused?.closest("label") ?? focused)?.textContent;
      });
      if (here?.startsWith(name)) return;
      await this.page.keyboard.press(backwards ? "Shift+Tab" : "Tab");
      await this.look();
    }
    assert.fail(`the keyboard never reached "${name}"`);
  }

  async press(name: string, options?: { backwards: boolean }) {
    await this.reach(name, options);
    await this.page.keyboard.press("Space");
    this.last = name;
  }

  /** Chooses in the group of radio buttons that has the focus, as the arrow keys do. */
  async choose(label: string) {
    await this.page.keyboard.press("Space");
    for (let presses = 0; presses < MOST_PRESSES; presses++) {
      await this.look();
      if ((await this.page.locator("label:has(:focus)").innerText()) === label) return;
      await this.page.keyboard.press("ArrowDown");
    }
    assert.fail(`the keyboard never chose "${label}"`);
  }

  /** Chooses in each of the next groups. */
  async answer(...labels: string[]) {
    for (const label of labels) {
      await this.page.keyboard.press("Tab");
      await this.choose(label);
    }
  }

  /** Waits for the page to move the focus to these words. */
  async arrive(words: string) {
    await this.page.locator(":focus", { hasText: words }).waitFor();
    await this.look();
  }
}
