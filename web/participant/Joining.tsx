// Consent, the questionnaire and the instructions. Nothing reaches the server until the person presses Start.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Markdown } from "../markdown/Markdown";
import { isProblem } from "../shared/api";
import { Heading } from "../shared/Heading";
import { useStored } from "../shared/stored";
import { Code } from "./Closing";
import { Consent } from "./Consent";
import { ask } from "./connection";
import { Frame, Sheet } from "./Frame";
import { type Answers, consistent, Questionnaire } from "./Questionnaire";
import { useStudy } from "./study";

interface Progress {
  step: number;
  /** The version of the consent text that they accepted. */
  agreed?: string;
  permissions: Record<string, boolean>;
  answers: Answers;
  declinedCode?: string;
}

const FRESH: Progress = { step: 0, permissions: {}, answers: {} };

interface Props {
  /** Whether this browser has joined already, perhaps in another tab. */
  hasJoined: () => Promise<boolean>;
  /** Asks the server again for the study and the person. */
  reload: () => Promise<void>;
}

export function Joining({ hasJoined, reload }: Props): JSX.Element {
  const { study, say } = useStudy();
  const [progress, setProgress] = useStored("sessionStorage", `hustings:${study.id}:joining`, FRESH);
  const [status, setStatus] = useState<"ready" | "joining" | "full">("ready");
  const update = (change: Partial<Progress>): void => setProgress({ ...progress, ...change });
  const steps =
    study.attributes.length > 0 ? ["consent", "questionnaire", "instructions"] : ["consent", "instructions"];
  const index = progress.agreed === study.consent.version ? Math.min(progress.step, steps.length - 1) : 0;
  const step = steps[index];
  const back = (): void => update({ step: index - 1 });

  const decline = async (): Promise<void> => {
    const answer = await ask<{ completion_code: string }>(`studies/${study.id}/declines`, { method: "POST", body: {} });
    setProgress({ ...FRESH, declinedCode: answer.completion_code });
  };

  const join = async (): Promise<void> => {
    if (status !== "ready") return;
    setStatus("joining");
    const permissions = Object.fromEntries(
      study.permissions.map(({ name }) => [name, progress.permissions[name] === true]),
    );
    const attributes = consistent(study.attributes, progress.answers);
    const body = { consent: true, consent_version: progress.agreed, attributes, permissions };
    try {
      if (!(await hasJoined())) await ask(`studies/${study.id}/participants`, { method: "POST", body });
      await reload();
      setProgress(undefined);
    } catch (error) {
      if (!isProblem(error, 409)) throw error;
      await reload();
      if (error.code !== "consent_changed") return setStatus("full");
    }
    setStatus("ready");
  };

  if (study.state !== "open" || status === "full") {
    return (
      <Sheet title={say("not_open_title")}>
        <p>{say(study.state === "open" ? "study_full" : "not_open_text")}</p>
      </Sheet>
    );
  }
  if (progress.declinedCode) {
    return (
      <Sheet title={say("declined_title")}>
        <p>{say("declined_text")}</p>
        <Code code={progress.declinedCode} />
        <button type="button" onClick={() => setProgress(undefined)}>
          {say("back")}
        </button>
      </Sheet>
    );
  }
  return (
    <Frame
      progress={{
        label: say("step", { number: index + 1, total: steps.length }),
        done: index + 1,
        total: steps.length,
      }}
    >
      <main class="sheet">
        <Heading key={step}>{say(`${step}_title`)}</Heading>
        {progress.agreed && progress.agreed !== study.consent.version && (
          <p class="notice warning">{say("consent_changed")}</p>
        )}
        {step === "consent" && (
          <Consent
            permissions={progress.permissions}
            onChange={(permissions) => update({ permissions })}
            onAgree={() => update({ step: 1, agreed: study.consent.version })}
            onDecline={decline}
          />
        )}
        {step === "questionnaire" && (
          <Questionnaire
            answers={progress.answers}
            onChange={(answers) => update({ answers })}
            onBack={back}
            onDone={() => update({ step: 2 })}
          />
        )}
        {step === "instructions" && (
          <>
            <Markdown text={study.instructions} voice="study" />
            <p class="notice">
              {say("instructions_facts", { conversations: study.conversations, turns: study.min_turns })}
            </p>
            <div class="actions">
              <button type="button" class="primary" aria-disabled={status === "joining"} onClick={join}>
                {say("start")}
              </button>
              <button type="button" onClick={back}>
                {say("back")}
              </button>
            </div>
          </>
        )}
      </main>
    </Frame>
  );
}
