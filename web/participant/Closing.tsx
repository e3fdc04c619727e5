import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Markdown } from "../markdown/Markdown";
import { Sheet } from "./Frame";
import { useStudy } from "./study";
import type { Me } from "./types";

export function Code({ code }: { code: string }): JSX.Element {
  const { say } = useStudy();
  const [copied, setCopied] = useState(false);
  const text = useRef<HTMLElement>(null);
  // Without TLS there is no clipboard; the code is then left selected, ready for the person to copy.
  const copy = (): void => {
    if (text.current) getSelection()?.selectAllChildren(text.current);
    navigator.clipboard?.writeText(code).then(
      () => setCopied(true),
      () => {},
    );
  };
  return (
    <div class="code">
      <div>{say("code_label")}</div>
      <code ref={text} translate={false}>
        {code}
      </code>
      <button type="button" class="primary" aria-live="polite" onClick={copy}>
        {say(copied ? "copied" : "copy")}
      </button>
      <div class="hint">{say("code_hint")}</div>
    </div>
  );
}

export function Closing({ me }: { me: Me }): JSX.Element {
  const { study, say } = useStudy();
  return (
    <Sheet title={say(`${me.exit}_title`)}>
      <p>{say(`${me.exit}_text`)}</p>
      {me.completion_code && <Code code={me.completion_code} />}
      <Markdown text={me.debrief ?? ""} voice="study" />
      {study.published && (
        <div class="actions">
          <a class="button" href={`${study.id}/results`}>
            {say("see_results")}
          </a>
        </div>
      )}
    </Sheet>
  );
}
