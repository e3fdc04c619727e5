import assert from "node:assert/strict";
import {
  admin,
  call,
  confirm,
  field,
  fill,
  go,
  inspect,
  openConsole,
  PASSWORD,
  press,
  see,
  signIn,
} from "./console_steps";
import { browserTest } from "./harness";

browserTest("the first admin sets up the server, and invites a researcher who can only read", async (rig) => {
  await rig.serveEmpty();
  const page = await rig.open(rig.setupPath);
  await fill(page, { "Account name": "lead", "New password": PASSWORD, "Repeat it": "something else" });
  assert.equal(page.url(), `${rig.url}/admin`);
  await press(page, "Create account");
  await see(page, "The two passwords differ.");
  await inspect(page, "setup");
  await field(page, "Repeat it").fill(PASSWORD);
  await press(page, "Create account");
  await see(page, "How a study goes");
  await inspect(page, "studies-empty");

  await go(page, "Server", "Backups");
  await see(page, "There are no backups yet.");
  await page.getByRole("button", { name: "Back up now" }).dblclick({ delay: 100 });
  await page.getByRole("region", { name: "Backup files" }).waitFor();
  await inspect(page, "backups");
  assert.equal((await admin(rig, "backups")).backups.length, 1);
  await go(page, "Connections");
  await see(page, "Scripted");
  await inspect(page, "connections");
  await go(page, "Accounts");
  await press(page, "Disable: lead");
  await press(page.getByRole("dialog"), "Disable");
  await page.getByRole("dialog").getByRole("alert").waitFor();
  await page.keyboard.press("Escape");
  await field(page, "Account name").fill("analyst");
  await press(page, "Add account");
  const link = await page.locator(".copyable code").innerText();
  await inspect(page, "accounts");

  const { settings } = await admin(rig, "study-template");
  await admin(rig, "studies", "POST", { settings });
  const reader = await rig.open(link.slice(rig.url.length));
  await fill(reader, { "New password": PASSWORD, "Repeat it": PASSWORD });
  await press(reader, "Set password");
  await reader.getByRole("link", { name: "My study", exact: true }).click();
  await see(reader, "What participants see");
  await inspect(reader, "researcher-design");
  assert.deepEqual(await reader.getByRole("navigation").getByRole("link").allInnerTexts(), [
    ...["Studies", "Planner", "Account", "Design", "Rehearse", "Watch", "Review", "Text", "Panel", "Data", "Results"],
    ...["Study file", "History"],
  ]);
  for (const [name, text] of Object.entries({
    Rehearse: "No rehearsal",
    Watch: "Under way",
    Review: "Nobody awaits",
  })) {
    await go(reader, name);
    await see(reader, text);
    assert.deepEqual(await reader.getByRole("button").allInnerTexts(), ["Sign out"]);
  }
  await reader.goto(`${rig.url}/admin#/studies/my-study/pay`);
  await see(reader, "No such page");

  await confirm(page, "Disable: analyst", "Disable");
  await go(reader, "Watch");
  await see(reader, "Your session has ended.");
  await go(page, "Audit log");
  await see(page, "Account added");
  await inspect(page, "audit");
});

browserTest("results need a sign-in until an admin publishes them", async (rig) => {
  await rig.serve("");
  const page = await openConsole(rig, "account");
  await fill(page, { "Current password": PASSWORD, "New password": `${PASSWORD}!`, "Repeat it": `${PASSWORD}!` });
  await press(page, "Change password");
  await see(page, "Your password has been changed.");
  await inspect(page, "account");

  const reader = await rig.open("/s/pilot/results");
  await signIn(reader, "lead");
  await reader.getByRole("alert").waitFor();
  await inspect(reader, "sign-in");
  await signIn(reader, "lead", `${PASSWORD}!`);
  await see(reader, "There are no votes yet.");
  await reader.goto(`${rig.url}/admin`);
  await press(reader, "Sign out");
  await field(reader, "Password").waitFor();

  await page.goto(`${rig.url}/admin#/studies/pilot/watch`);
  await confirm(page, "Publish results", "Publish");
  await page.getByRole("button", { name: "Pause" }).dblclick({ delay: 100 });
  await see(page, "Nobody can join: the study is paused.");
  await reader.goto(`${rig.url}/s/pilot/results`);
  await see(reader, "There are no votes yet.");
  await reader.goto(`${rig.url}/s/pilot`);
  await see(reader, "This study is not open");
  await reader.goto(`${rig.url}/s/mistyped`);
  await see(reader, "There is no such study");

  await rig.kill();
  await press(page, "Resume");
  await see(page.locator(".tools"), "The server did not answer");
  await rig.start();
  await press(page, "Resume");
  await see(page, "People can join now.");
});

browserTest("long lists turn their pages by keyboard, and a dialog gives the focus back", async (rig) => {
  await rig.serve("");
  for (let index = 0; index < 51; index++) {
    await call(`${rig.url}/api/v1/studies/pilot/participants`, "POST", { consent: true });
    for (const state of ["paused", "open"]) await admin(rig, "studies/pilot/state", "PUT", { state });
  }
  const page = await openConsole(rig, "studies/pilot/review/people");
  const focused = (text: string) => page.locator(":focus", { hasText: text }).waitFor();
  const enter = (name: string) => page.getByRole("button", { name, exact: true }).press("Enter");
  await focused("Review");
  await enter("Next page");
  await page.getByRole("row").nth(2).waitFor({ state: "detached" });
  await focused("Next page");
  await go(page, "Watch");
  await enter("Close");
  await focused("Close the study?");
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await focused("Close");
  await go(page, "Server", "Audit log");
  await enter("Next page");
  await page.getByRole("row").nth(20).waitFor({ state: "detached" });
  await enter("Previous page");
  await page.getByRole("row").nth(100).waitFor();
});
