// Publishing, redaction and one-time codes, as staff meet them.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { call, confirm, fill, go, inspect, openConsole, PASSWORD, press, see, signIn } from "./console_steps";
import { audit, browserTest, type Rig } from "./harness";

const RULES = "conversations = 1\nmin_turns = 1\npacing = false\nquality_checks = false";
const AXES = ["task", "communication", "fluidity", "trust", "overall"];

async function takePart(rig: Rig, text: string, joining: object) {
  const api = `${rig.url}/api/v1`;
  const { token } = await call(`${api}/studies/pilot/participants`, "POST", { consent: true, ...joining }, "");
  const own = `${api}/conversations/${(await call(`${api}/conversations`, "POST", {}, token)).id}`;
  await call(`${own}/turns/0`, "PUT", { text }, token);
  await call(`${own}/events`, "GET", undefined, token);
  await call(`${own}/judgment`, "PUT", { choices: Object.fromEntries(AXES.map((axis) => [axis, "a"])) }, token);
}

function codeOf(key: string, stepsOn = 0) {
  const bits = [...key].map((letter) =>
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(letter).toString(2).padStart(5, "0"),
  );
  const secret = Buffer.from((bits.join("").match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
  const step = Buffer.alloc(8);
  step.writeUInt32BE(Math.floor(Date.now() / 30_000) + stepsOn, 4);
  const digest = createHmac("sha1", secret).update(step).digest();
  return String((digest.readUInt32BE(digest.readUInt8(19) & 15) & 0x7fffffff) % 1e6).padStart(6, "0");
}

browserTest("the Publish dialog shows what will be public, and staff's downloads say what they hold", async (rig) => {
  await rig.serve(`${RULES}\nsmallest_group = 2`);
  for (const age of ["18-34", "18-34", "18-34", "55+"])
    await takePart(rig, "Why is the sky blue?", { attributes: { age } });
  const page = await openConsole(rig, "studies/pilot/watch");
  await press(page, "Publish results");
  await see(page, "groups of fewer than 2 people stay hidden");
  await see(page, "age: 18-34 (hidden: 35-54, 55+)");
  await audit(page, "console-publish");
  await press(page, "Publish");
  await page.getByRole("button", { name: "Publish a new snapshot" }).waitFor();

  const visitor = await rig.open("/s/pilot/results");
  await page.goto(`${rig.url}/s/pilot/results`);
  await see(visitor, "counts are rounded");
  for (const reader of [page, visitor]) {
    const saving = reader.getByRole("button", { name: "Download CSV" }).first().click();
    const [file] = await Promise.all([reader.waitForEvent("download"), saving]);
    assert.equal(file.suggestedFilename().includes("with-small-groups"), reader === page);
  }
  await audit(visitor, "explorer-snapshot");
});

browserTest("an admin has a model mark a conversation, and sees it as it would be released", async (rig) => {
  await rig.serve(RULES);
  rig.script = (_, message) => {
    const planted = /My neighbour (\w+ \w+)/.exec(message)?.[1];
    return [planted ? JSON.stringify({ names: ["Marigold", planted], places: ["Ambleside"] }) : "Hello, Marigold."];
  };
  await takePart(rig, "I am Marigold, from Ambleside.", { attributes: {}, permissions: { release_text: true } });
  const page = await openConsole(rig, "studies/pilot/text");
  await see(page, "I am Marigold, from Ambleside.");
  await confirm(page, "Have a model mark them", "Start");
  await see(page, "I am [name], from [place].");
  await see(page, "Hello, [name].");
  await see(page, "Marked: 1.");
  await inspect(page, "text");
});

browserTest("someone turns one-time codes on, and then needs one to sign in", async (rig) => {
  await rig.serve(RULES);
  const page = await openConsole(rig, "account");
  const key = (await page.locator("form code").innerText()).replaceAll(" ", "");
  await inspect(page, "one-time-codes");
  await fill(page, { "Your password": PASSWORD, "One-time code": codeOf(key, 9) });
  await press(page, "Turn codes on");
  await see(page, "That code is wrong");
  await fill(page, { "One-time code": codeOf(key) });
  await press(page, "Turn codes on");
  await see(page, "They are on.");

  const other = await rig.open("/admin");
  await signIn(other, "lead");
  await fill(other, { "One-time code": codeOf(key, 1) });
  await press(other, "Sign in");
  await go(other, "Server");
  await see(other, "Active, with one-time codes");
});
