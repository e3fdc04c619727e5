import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useStored } from "../shared/stored";
import { useStudy } from "./study";
import type { Conversation } from "./types";

interface Props {
  conversation: Conversation;
  send: (text: string) => Promise<boolean>;
}

const isBlank = (text: string): boolean => /^[\s\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]*$/u.test(text);
// On a touch keyboard, Enter is the only way to start a new line.
const enterSends = (): boolean => !matchMedia("(pointer: coarse)").matches;

export function useDraft(): ReturnType<typeof useStored<string>> {
  return useStored("localStorage", `hustings:${useStudy().study.id}:draft`, "");
}

/** The draft is kept until the server has the message, so that a reload or a lost connection cannot lose it. */
export function Composer({ conversation, send }: Props): JSX.Element {
  const { study, say } = useStudy();
  const [draft, setDraft] = useDraft();
  const [status, setStatus] = useState<"ready" | "sending" | "refused">("ready");
  const box = useRef<HTMLTextAreaElement>(null);
  const count = [...draft].length;
  const limit = study.max_message_characters;
  const ready = conversation.can_send && status !== "sending" && !isBlank(draft) && count <= limit;

  useEffect(() => {
    if (draft === conversation.turns.at(-1)?.text) setDraft(undefined);
    if (enterSends() && conversation.turns.length > 0) box.current?.focus({ preventScroll: true });
  }, []);

  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = "auto";
    box.current.style.height = `${box.current.scrollHeight + 2}px`;
  }, [draft]);

  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (!ready) return;
    setStatus("sending");
    let sent = false;
    try {
      sent = await send(draft);
    } finally {
      if (sent) setDraft(undefined);
      setStatus(sent ? "ready" : "refused");
    }
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    // Safari ends a composition before the Enter that confirms it, which only its key code then tells apart.
    const composing = event.isComposing || event.keyCode === 229;
    if (event.key === "Enter" && !event.shiftKey && !composing && enterSends()) void submit(event);
  };

  return (
    <form class="composer" onSubmit={submit}>
      <textarea
        ref={box}
        rows={1}
        dir="auto"
        aria-label={say("message_label")}
        aria-describedby="composer-note"
        placeholder={say(conversation.turns.length === 0 ? "first_placeholder" : "next_placeholder")}
        value={draft}
        readOnly={status === "sending"}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <button type="submit" class="primary" aria-disabled={!ready}>
        {say("send")}
      </button>
      <div id="composer-note" aria-live="polite">
        {count > limit && <p class="notice warning">{say("message_too_long", { count, limit })}</p>}
        {status === "refused" && <p class="notice warning">{say("message_not_sent")}</p>}
        {enterSends() && <span class="hint">{say("send_hint")}</span>}
      </div>
    </form>
  );
}
