import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Heading } from "../shared/Heading";
import { useStored } from "../shared/stored";
import { Composer, useDraft } from "./Composer";
import { Frame, Sheet } from "./Frame";
import { Judgment } from "./Judgment";
import { useStudy } from "./study";
import { Transcript } from "./Transcript";
import { type Conversation, type Me, SIDES } from "./types";
import { useConversation } from "./use_conversation";

interface Props {
  first: Conversation;
  firstMe: Me;
  /** Whether the person has just submitted a judgment. */
  saved: boolean;
  onOver: (judged: boolean) => void;
}

/** One conversation, from its first message to its judgment. */
export function Chat({ first, firstMe, saved, onOver }: Props): JSX.Element {
  const { study, say } = useStudy();
  const live = useConversation(first, firstMe);
  const { conversation, me } = live;
  const { state, turns, models, can_send, can_judge } = conversation;
  const [comparing, setComparing] = useStored("sessionStorage", `hustings:${first.id}:comparing`, false);
  const judging = can_judge && (comparing || !can_send);
  const movesOn = state === "judged" && !models;
  useEffect(() => {
    if (movesOn) onOver(true);
  }, [movesOn]);

  // So that the message which went unanswered need not be typed again.
  const [, setDraft] = useDraft();
  useEffect(() => {
    if (state === "void" && me.state === "active") setDraft(turns.at(-1)?.text);
  }, [state]);

  const next = (
    <button type="button" class="primary" onClick={() => onOver(state === "judged")}>
      {say("continue")}
    </button>
  );
  if (state === "void" || models) {
    return (
      <Sheet title={say(models ? "revealed_title" : "void_title")}>
        {models ? (
          SIDES.map((side) => (
            <p key={side}>{say("revealed_text", { side: say(`side_${side}`), model: models[side] })}</p>
          ))
        ) : (
          <p>{say("void_text")}</p>
        )}
        <div class="actions">{next}</div>
      </Sheet>
    );
  }

  const sent = Math.min(conversation.counted_turns, study.min_turns);
  const label = say("conversation_progress", { number: firstMe.done + 1, total: study.conversations });
  const steps = study.min_turns + 1;
  return (
    <Frame progress={{ label, done: firstMe.done * steps + sent, total: study.conversations * steps }}>
      <main class={judging ? "chat judging" : "chat"}>
        <div class={turns.length === 0 ? "opening" : "unseen"}>
          {saved && turns.length === 0 && <p class="notice">{say("saved")}</p>}
          <Heading>{say("chat_title")}</Heading>
          {turns.length === 0 && <p>{say("chat_hint")}</p>}
        </div>
        <Transcript turns={turns} warnings={me.warnings} />
        {judging && !can_send && <p class="notice">{say("turn_limit")}</p>}
        {judging && <Judgment live={live} onClose={() => setComparing(undefined)} />}
        {!judging && state === "active" && (
          <div class="dock">
            {me.state === "active" ? (
              <>
                <div class="ready">
                  <span role="status">
                    {can_judge ? say("judge_ready") : say("turn_progress", { count: sent, total: study.min_turns })}
                  </span>
                  {can_judge && (
                    <button type="button" class="primary" onClick={() => setComparing(true)}>
                      {say("judge_open")}
                    </button>
                  )}
                </div>
                <Composer conversation={conversation} send={live.send} />
              </>
            ) : (
              <div class="ready">
                <span role="status">{say(`${me.exit}_title`)}</span>
                {next}
              </div>
            )}
          </div>
        )}
      </main>
    </Frame>
  );
}
