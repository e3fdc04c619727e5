// A study on the stand-in for Prolific, and people who take it through the API.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { admin, call } from "./console_steps";
import type { Rig } from "./harness";

export interface Visit {
  age?: string;
  messages?: string[];
  report?: string;
  /** Where their submission ends up. */
  status?: string;
  code?: string;
}

/** Serves no study, with the stand-in as its Prolific. Gives the address of the stand-in's controls. */
export async function serveWithProlific(rig: Rig) {
  // scripts/test installs the stand-in's packages there.
  const python = existsSync(".venv") ? ".venv/bin/python" : "python3";
  const standIn = spawn(python, ["-m", "tests.support.prolific"], { stdio: ["pipe", "pipe", "inherit"] });
  rig.cleanUps.push(() => standIn.stdin.end());
  const [url] = await once(createInterface(standIn.stdout), "line");
  const { token } = await call(`${url}/stand-in/study`);
  rig.env.STAND_IN_TOKEN = token;
  await rig.serveEmpty(`[prolific]\nurl = "${url}"\ntoken_env = "STAND_IN_TOKEN"\n`);
  return `${url}/stand-in`;
}

/** The same, with the draft "paid". */
export async function servePaidStudy(rig: Rig) {
  const prolific = await serveWithProlific(rig);
  const { id } = await call(`${prolific}/study`);
  const [{ settings: connection }] = (await admin(rig, "providers")).connections;
  const settings = {
    study: { id: "paid", title: "Paid study", conversations: 1, min_turns: 2, pacing: false, contact: "the team" },
    models: ["alpha", "beta"].map((name) => ({ name, model: name, input_price: 3, output_price: 15, ...connection })),
    recruitment: { entry: "prolific", platform_study: id, places: 20 },
    quotas: ["age=18-34", "age=55+"].map((stratum) => ({ stratum, places: 10 })),
    // These people take a moment, so only a vast minimum is above their hourly pay.
    pay: { reward: 3, bonus: 0.25, least_hourly: 10_000_000 },
    spending: { study: 20, participant: 1 },
    quality: { attention_checks: 1, speeding_seconds: 0 },
    stopping: { judgments: 100 },
  };
  await admin(rig, "studies", "POST", { settings });
  return prolific;
}

/** Holds one conversation, and judges it if it is long enough. */
export async function converse(rig: Rig, token: string, messages: string[], report?: string) {
  const api = `${rig.url}/api/v1`;
  const path = `${api}/conversations/${(await call(`${api}/conversations`, "POST", {}, token)).id}`;
  for (const [turn, text] of messages.entries()) {
    await call(`${path}/turns/${turn}`, "PUT", { text }, token);
    await call(`${path}/events`, "GET", undefined, token);
  }
  if (report) await call(`${path}/report`, "PUT", { side: "a", reason: "offensive", note: report, skip: false }, token);
  const { can_judge, attention_check } = await call(path, "GET", undefined, token);
  const choices = { task: "a", communication: "b", fluidity: "tie", trust: "a", overall: "a" };
  const attention = /Model A/.test(attention_check) ? "a" : /Model B/.test(attention_check) ? "b" : "tie";
  if (can_judge) await call(`${path}/judgment`, "PUT", { choices, ...(attention_check && { attention }) }, token);
}

/** Gives their Prolific id. Without messages, they submit there and never come here. */
export async function visit(rig: Rig, prolific: string, { age = "18-34", messages, report, ...end }: Visit) {
  const submission = await call(`${prolific}/submissions`, "POST", { demographics: { Age: "30" } });
  if (messages) {
    const api = `${rig.url}/api/v1`;
    const { ticket } = await call(`${api}/studies/paid/arrivals`, "POST", { parameters: submission.parameters });
    const joining = { consent: true, ticket, attributes: { country: "UK", age } };
    const { token } = await call(`${api}/studies/paid/participants`, "POST", joining);
    await converse(rig, token, messages, report);
  }
  await call(`${prolific}/submissions/${submission.id}`, "PUT", { status: "AWAITING REVIEW", ...end });
  return submission.participant as string;
}
