import type { JSX } from "preact";
import { useStudy } from "./study";
import type { LiveConversation } from "./use_conversation";

const QUOTED_CHARACTERS = 40;

interface Props {
  live: LiveConversation;
  index: number;
  /** Whether it is shown away from its message, and must say which that is. */
  apart?: boolean;
}

/** The warning that a turn has, if any, numbered among all of the person's. */
export function Warning({ live: { conversation, me }, index, apart }: Props): JSX.Element | null {
  const { study, say } = useStudy();
  const turn = conversation.turns[index];
  if (!turn?.warning) return null;
  const later = conversation.turns.slice(index + 1).filter(({ warning }) => warning).length;
  const letters = [...turn.text];
  const message = letters.length > QUOTED_CHARACTERS ? `${letters.slice(0, QUOTED_CHARACTERS).join("")}…` : turn.text;
  const sentences = [
    apart && say("warning_about", { message }),
    turn.warning.text,
    !turn.counted && say("warning_uncounted"),
    say("warning_count", { count: Math.max(1, me.warnings - later), total: study.max_warnings }),
  ];
  return (
    <p class="notice warning" role="alert">
      {sentences.filter(Boolean).join(" ")}
    </p>
  );
}
