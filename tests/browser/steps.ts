import type { Page } from "playwright-core";
import type { Rig } from "./harness";

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const heading = (page: Page, name: string) => page.getByRole("heading", { name }).waitFor();
export const box = (page: Page) => page.getByLabel("Your message");

/** Joins through the API, with the page's own cookie, and waits for the chat. */
export async function joined(rig: Rig, options?: Parameters<Rig["open"]>[1]) {
  const page = await rig.open("/healthz", options);
  await page.request.post(`${rig.url}/api/v1/studies/pilot/participants`, { data: { consent: true } });
  await page.goto(`${rig.url}/s/pilot`);
  await box(page).waitFor();
  return page;
}

export async function send(page: Page, text: string) {
  await box(page).fill(text);
  await button(page, "Send").click();
}

export async function say(page: Page, text: string) {
  const turns = await page.locator(".turn").count();
  await send(page, text);
  await page.locator(".turn").nth(turns).locator(".reply[aria-busy=false]").nth(1).waitFor({ timeout: 120_000 });
}

export async function choose(page: Page, label: string) {
  await page.locator(".judgment").waitFor();
  for (const option of await page.getByRole("radio", { name: label, exact: true }).all()) await option.check();
}

export async function judge(page: Page, label = "Model A") {
  await button(page, "Compare the models").click();
  await choose(page, label);
  await button(page, "Submit my choices").click();
}

export async function answerQuestionnaire(page: Page) {
  for (const label of ["United Kingdom", "55 or older", "Mixed or other", "Green"])
    await page.getByLabel(label).check();
}

/** A promise, and the function that keeps it. */
export function gate(): [Promise<void>, () => void] {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return [opened, open];
}
