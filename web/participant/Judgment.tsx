import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useStored } from "../shared/stored";
import { isComplete, Options } from "./Options";
import { useStudy } from "./study";
import type { Choice } from "./types";
import type { LiveConversation } from "./use_conversation";

// Recorded with the judgment, so that an effect of the layout can be told from one of the people who use it.
function layoutInUse(): string {
  const [a, b] = document.querySelectorAll<HTMLElement>(".reply");
  return a?.offsetTop === b?.offsetTop ? "side_by_side" : "stacked";
}

export function Judgment({ live, onClose }: { live: LiveConversation; onClose: () => void }): JSX.Element {
  const { study, say } = useStudy();
  const key = `hustings:${live.conversation.id}:choices`;
  const [choices, setChoices] = useStored<Record<string, Choice>>("localStorage", key, {});
  const [insist, setInsist] = useState(false);
  const [sending, setSending] = useState(false);
  const title = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    title.current?.focus({ preventScroll: true });
    title.current?.parentElement?.scrollIntoView();
  }, []);

  const submit = async (event: Event): Promise<void> => {
    setInsist(true);
    if (!isComplete(event) || sending) return;
    setSending(true);
    const asked = Object.entries(choices).filter(([name]) => study.axes.some((axis) => axis.name === name));
    try {
      if (await live.judge(Object.fromEntries(asked), layoutInUse())) setChoices(undefined);
    } finally {
      setSending(false);
    }
  };

  const options: { value: Choice; label: string }[] = [
    { value: "a", label: say("side_a") },
    { value: "tie", label: say("tie") },
    { value: "b", label: say("side_b") },
  ];
  return (
    <form class="judgment card" onSubmit={submit}>
      <h2 ref={title} tabIndex={-1}>
        {say("judge_title")}
      </h2>
      <p class="hint">{say("judge_hint")}</p>
      {study.axes.map(({ name, label, question }) => (
        <Options<Choice>
          key={name}
          name={name}
          legend={
            <>
              {label} <span class="hint">{question}</span>
            </>
          }
          options={options}
          chosen={choices[name]}
          onChoose={(choice) => setChoices({ ...choices, [name]: choice })}
          insist={insist}
        />
      ))}
      <div class="actions">
        <button type="submit" class="primary" aria-disabled={sending}>
          {say("submit")}
        </button>
        {live.conversation.can_send && (
          <button type="button" onClick={onClose}>
            {say("judge_close")}
          </button>
        )}
      </div>
    </form>
  );
}
