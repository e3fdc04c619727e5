import assert from "node:assert/strict";
import { admin, call, download, field, fill, go, inspect, openConsole, press, see, upload } from "./console_steps";
import { browserTest } from "./harness";

browserTest("an admin plans from a preset, from alphas and from a pilot file", async (rig) => {
  await rig.serveEmpty();
  const page = await openConsole(rig, "studies");
  await go(page, "Planner");
  await see(page, "A leaderboard's panels are sized on its study's Rehearse tab.");
  await page.getByText("The search", { exact: true }).click();
  await fill(page, { "Price of a human label": "0.1", "Simulated experiments": "1,000" });
  await press(page, "Plan");
  await see(page, /^Collect \d+ items/);
  const plan = await admin(rig, "plan?preset=dices&response_price=0.1&repeats=1000");
  assert.deepEqual(JSON.parse(await download(page, "Download the plan")), plan);
  await see(page, plan.recommendation);

  // There is a dot for each cell, and those above the line are the ones that qualify.
  await field(page, "Metric to draw").selectOption("kl");
  const chart = page.getByRole("img", { name: /^Power by KL/ });
  const line = Number(/ ([\d.]+)H/.exec((await chart.locator(".threshold").getAttribute("d")) ?? "")?.[1]);
  const heights = await chart.locator("g > circle").evaluateAll((dots) => dots.map((dot) => dot.getAttribute("cy")));
  assert.deepEqual(
    heights.map((height) => Number(height) <= line),
    plan.cells.flatMap((cell: { metric: string; qualifies: boolean }) => (cell.metric === "kl" ? cell.qualifies : [])),
  );
  await inspect(page, "planner");

  await field(page, "People disagree as in").selectOption("alpha");
  await fill(page, { Alpha: "2, none" });
  await press(page, "Plan");
  await see(page, "each of alpha must be a number");
  assert.equal(await page.getByRole("heading", { name: "Recommendation" }).count(), 0);
  await fill(page, { Alpha: "2, 1", Budgets: "100, 250", "How much worse one system is": "0.01" });
  await press(page, "Plan");
  await see(page, /^No budget of up to 250 reaches/);

  await field(page, "People disagree as in").selectOption("file");
  await press(page, "Plan");
  await see(page, "Choose a file of pilot labels first.");
  await upload(page, "Choose the pilot file", "item_id;label\r\n1;<b>no</b>\r\n1;yes\r\n2;yes\r\n2;yes\r\n");
  await press(page, "Plan");
  await see(page, /From the pilot file \(alpha: <b>no<\/b> [\d.]+, yes/);
  await inspect(page, "planner-pilot");
});

browserTest("a researcher plans from a study's panel judgments", async (rig) => {
  await rig.serve("conversations = 0\n[panel]\nsize = 2\ntasks = 1\n");
  const text = "conversation_id,model_a,model_b,prompt,response_a,response_b\n1,alpha,beta,Hello,Hi,Good day\n";
  await admin(rig, "studies/pilot/panel/transcripts", "POST", { name: "chats.csv", text, approve: true });
  const page = await openConsole(rig, "plan", "researcher");
  assert.doesNotMatch(await field(page, "People disagree as in").innerText(), /file/);
  await field(page, "People disagree as in").selectOption("study");
  await field(page, "Study").selectOption("pilot");
  await field(page, "Axis").selectOption("trust");
  await page.getByText("The search", { exact: true }).click();
  await fill(page, { "Simulated experiments": "100", Budgets: "100" });
  await press(page, "Plan");
  await see(page, "This study has no panel judgments to plan from.");

  const api = `${rig.url}/api/v1`;
  const choices = Object.fromEntries(
    ["task", "communication", "fluidity", "trust", "overall"].map((axis) => [axis, "tie"]),
  );
  const { token } = await call(`${api}/studies/pilot/participants`, "POST", { consent: true, attributes: {} });
  const task = await call(`${api}/panel-tasks`, "POST", {}, token);
  await call(`${api}/panel-tasks/${task.id}/judgment`, "PUT", { choices }, token);
  await press(page, "Plan");
  await see(page, "From the panels of pilot, on the axis trust");
  await see(page, "No item has two labels");
});
