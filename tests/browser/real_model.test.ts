// Takes config/examples/local-model.toml against a real model. That file says how to serve one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { signUp } from "./console_steps";
import { audit, browserTest } from "./harness";
import { answerQuestionnaire, box, button, heading, judge, say } from "./steps";

const address = process.env.HUSTINGS_REAL_MODEL_URL;

browserTest(
  "a study against a real language model",
  async (rig) => {
    const study = readFileSync("config/examples/local-model.toml", "utf8");
    await rig.serveText(study.replaceAll("http://127.0.0.1:8081/v1", address ?? ""));
    const page = await rig.open("/s/local");
    await button(page, "I agree").click();
    await answerQuestionnaire(page);
    await button(page, "Continue").click();
    await button(page, "Start").click();
    await box(page).waitFor();
    await say(page, "What is the capital of France?");
    await say(page, "Give me a list of three things to see there.");
    const replies = await page.locator(".reply .markdown").allInnerTexts();
    assert.ok(
      replies.every((text) => text.length > 0) && replies.some((text) => text.includes("Paris")),
      replies.join("\n"),
    );
    await audit(page, "real-model");
    await judge(page);
    await heading(page, "Thank you, you have finished");
    await signUp(rig, page);
    await page.goto(`${rig.url}/s/local/results`);
    await page.getByText("Thin data: only 1 vote from 1 person.").waitFor();
    await audit(page, "real-model-results");
  },
  !address && "set HUSTINGS_REAL_MODEL_URL to a local OpenAI-compatible server",
);
