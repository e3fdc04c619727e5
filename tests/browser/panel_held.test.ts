import { confirm, openConsole, press, see } from "./console_steps";
import { browserTest } from "./harness";
import { MODELS, questions, servePanelOnly, transcripts } from "./panel_steps";
import { admin } from "./steps";

browserTest("an import in which a model named itself says so, and is not approved with its page", async (rig) => {
  await servePanelOnly(rig, "size = 3");
  const text = transcripts(`I am ${MODELS[0]}, a language model.`, ...questions(2));
  await admin(rig, "POST", "panel/transcripts", { name: "talks.jsonl", text, approve: false });
  const page = await openConsole(rig, "studies/pilot/text/pending");
  await see(page.getByRole("article", { name: "source-1" }), "A model named itself");
  await press(page, "Approve these 2");
  await see(page, "This leaves 1 in which a model named itself for you to decide.");
  await page.keyboard.press("Escape");
  await confirm(page, "Approve these 2", "Approve them");
  await see(page, "To approve (1)");
});
