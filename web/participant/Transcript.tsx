import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Markdown } from "../markdown/Markdown";
import { spoken } from "../markdown/render";
import { directionOfText } from "../shared/direction";
import { useStudy } from "./study";
import { type Said, SIDES, type Side, type Turn } from "./types";

function ReplyCard({ side, reply }: { side: Side; reply: Said[Side] }): JSX.Element {
  const { say } = useStudy();
  return (
    <article class="reply" data-side={side} aria-busy={reply.status === "streaming"}>
      <h3>{say(`side_${side}`)}</h3>
      {reply.refused ? <p class="hint">{reply.text}</p> : <Markdown text={reply.text} voice="reply" />}
      {reply.status === "streaming" && <p class="hint writing">{say("writing")}</p>}
      {reply.status === "failed" && <p class="hint">{say("reply_failed")}</p>}
      {reply.cut && <p class="hint">{say("reply_cut")}</p>}
    </article>
  );
}

/** A message, then any children, then the two replies. */
export function Exchange({ turn, children }: { turn: Said; children?: ComponentChildren }): JSX.Element {
  return (
    <>
      <p class="message" dir={directionOfText(turn.text)}>
        {turn.text}
      </p>
      {children}
      <div class="replies">
        {SIDES.map((side) => (
          <ReplyCard key={side} side={side} reply={turn[side]} />
        ))}
      </div>
    </>
  );
}

/** Tells a screen reader of a reply once, when it finishes, and not of those that were there when the page opened. */
function Announcement({ side, turns }: { side: Side; turns: Turn[] }): JSX.Element {
  const { say } = useStudy();
  const finished = turns.filter((turn) => turn[side].status === "done");
  const [alreadyThere] = useState(finished.length);
  const reply = finished.length > alreadyThere ? turns.at(-1)?.[side] : undefined;
  const text = useMemo(() => (reply?.status === "done" ? spoken(reply.text) : ""), [reply?.status, reply?.text]);
  return (
    <div class="unseen" role="status">
      {text && say("reply_announcement", { side: say(`side_${side}`), text })}
    </div>
  );
}

interface Props {
  turns: Turn[];
  /** What to show between a message and its replies. */
  warning: (index: number) => ComponentChildren;
  /** What follows the latest replies. */
  children: ComponentChildren;
}

export function Transcript({ turns, warning, children }: Props): JSX.Element {
  const { say } = useStudy();
  const list = useRef<HTMLDivElement>(null);
  const latest = (): HTMLElement | null | undefined => list.current?.querySelector(".turn:last-of-type");
  // After a reload, the keyboard carries on from there, and need not pass through every earlier reply.
  useEffect(() => latest()?.focus({ preventScroll: true }), []);
  // A new turn is brought to the top and then left still, so that replies can be read from their start as they grow.
  useEffect(() => {
    if (turns.length > 1) latest()?.scrollIntoView();
  }, [turns.length]);
  return (
    <div ref={list} class="transcript">
      {turns.map((turn, index) => (
        <section key={index} class="turn" tabIndex={-1}>
          <h2 class="unseen">{say("you")}</h2>
          <Exchange turn={turn}>{warning(index)}</Exchange>
          {index === turns.length - 1 && children}
        </section>
      ))}
      {SIDES.map((side) => (
        <Announcement key={side} side={side} turns={turns} />
      ))}
    </div>
  );
}
