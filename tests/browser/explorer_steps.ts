// What the explorer's tests share.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Locator, Page } from "playwright-core";
import { call } from "./console_steps";
import type { Rig } from "./harness";

/** Waits until the page shows what its address asks for, from a fit that is up to date. */
export async function settled(page: Page) {
  await page.locator(".view[aria-busy=false]").waitFor();
  await page.locator(".masthead .idle").waitFor({ state: "attached" });
}

export async function show(rig: Rig, page: Page, study: string, query = "") {
  await page.goto(`${rig.url}/s/${study}/results${query}`);
  await settled(page);
}

/** Chooses in each select with these labels, having opened the controls that a phone folds away. */
export async function select(within: Page | Locator, values: Record<string, string>) {
  const page = "page" in within ? within.page() : within;
  for (const summary of await page.locator(".controls:not([open]) summary").all()) await summary.click();
  for (const [label, value] of Object.entries(values)) {
    await within.getByLabel(label, { exact: true }).selectOption(value);
    await settled(page);
  }
}

const reader =
  (token?: string) =>
  (rig: Rig, study: string, route: string, query: Record<string, string> = {}) =>
    call(`${rig.url}/api/v1/studies/${study}/explorer${route}?${new URLSearchParams(query)}`, "GET", undefined, token);

/** The explorer's API, as staff and as anyone. */
export const explorer = reader();
export const publicExplorer = reader("");

export const headline = (page: Page) => page.locator(".finding h2").innerText();

/** The text of each row of a figure's chart. */
export const chartRows = (page: Page, figure: string) =>
  page
    .locator(`#${figure} .row`)
    .evaluateAll((rows) => rows.map((row) => [...row.querySelectorAll("text")].map((text) => text.textContent)));

export async function tableRows(page: Page, figure: string) {
  await page.locator(`#${figure}`).getByRole("button", { name: "Show table" }).click();
  await page.locator(`#${figure} table`).waitFor();
  return page
    .locator(`#${figure} tbody tr`)
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent?.trim())));
}

export async function saved(page: Page, figure: string, kind: "SVG" | "CSV") {
  const press = page.locator(`#${figure}`).getByRole("button", { name: `Download ${kind}` });
  const [file] = await Promise.all([page.waitForEvent("download"), press.click()]);
  return readFileSync(await file.path(), "utf8");
}

export async function savedRows(page: Page, figure: string) {
  const [columns = [], ...rows] = (await saved(page, figure, "CSV"))
    .trimEnd()
    .split("\r\n")
    .map((line) =>
      [...line.matchAll(/(?:^|,)(?:"((?:[^"]|"")*)"|([^,]*))/g)].map(([, text, bare = ""]) =>
        text === undefined ? JSON.parse(bare) : text.replaceAll('""', '"'),
      ),
    );
  return rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
}

/** The words of a downloaded figure, which must be well-formed and need nothing from the page. */
export async function savedWords(page: Page, figure: string) {
  const svg = await saved(page, figure, "SVG");
  assert.doesNotMatch(svg, /var\(|<script|<style|<img|href=|NaN|undefined/);
  assert.match(svg, /<rect [^>]*fill="#ffffff"/);
  return page.evaluate((text) => {
    const file = new DOMParser().parseFromString(text, "image/svg+xml");
    if (file.querySelector("parsererror") || !(file.documentElement instanceof SVGSVGElement)) throw new Error(text);
    return [...file.querySelectorAll("text")].map((each) => each.textContent).join(" ");
  }, svg);
}

/** No text of a chart leaves its picture, or runs into another. Turned text has too large a box for the second. */
export async function assertLegible(page: Page) {
  const faults = await page.locator(".chart svg").evaluateAll((pictures) =>
    pictures.flatMap((picture) => {
      const frame = picture.getBoundingClientRect();
      const texts = [...picture.querySelectorAll("text")].map((text) => ({ text, box: text.getBoundingClientRect() }));
      const level = texts.filter(({ text }) => !text.hasAttribute("transform"));
      const meet = (one: DOMRect, other: DOMRect) =>
        Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
        Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 4;
      return [
        ...texts.filter(
          ({ box }) => box.left < frame.left - 2 || box.right > frame.right + 2 || box.top < frame.top - 3,
        ),
        ...level.filter(({ box }, index) => level.slice(0, index).some((other) => meet(box, other.box))),
      ].map(({ text }) => text.textContent);
    }),
  );
  assert.deepEqual(faults, [], page.url());
}
