import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { isProblem } from "../shared/api";
import { ask } from "./connection";
import { followTurn } from "./follow";
import { type Choice, type Conversation, isStreaming, type Me, type Replies } from "./types";

// Tells this browser's other tabs that something has changed.
const tabs = "BroadcastChannel" in window ? new BroadcastChannel("hustings") : undefined;

export interface LiveConversation {
  /** What may be done next is always the server's word, never worked out here. */
  conversation: Conversation;
  me: Me;
  /** Both give false if the conversation had moved on, and the step was not taken. */
  send: (text: string) => Promise<boolean>;
  judge: (choices: Record<string, Choice>, layout: string) => Promise<boolean>;
}

export function useConversation(first: Conversation, firstMe: Me): LiveConversation {
  const [{ stored, me }, setKnown] = useState({ stored: first, me: firstMe });
  const [live, setLive] = useState<{ turns: number; replies: Replies }>();
  const asked = useRef(0);
  const path = `conversations/${first.id}`;

  const refresh = useCallback(async (): Promise<void> => {
    const number = ++asked.current;
    const [conversation, person] = await Promise.all([ask<Conversation>(path), ask<Me>("me")]);
    // An older answer that arrives late must not undo a newer one.
    if (number === asked.current) setKnown({ stored: conversation, me: person });
  }, [path]);

  useEffect(() => {
    const catchUp = (): void => void (document.hidden || refresh());
    tabs?.addEventListener("message", catchUp);
    document.addEventListener("visibilitychange", catchUp);
    return () => {
      tabs?.removeEventListener("message", catchUp);
      document.removeEventListener("visibilitychange", catchUp);
    };
  }, [refresh]);

  const turns = stored.turns.length;
  const streaming = isStreaming(stored.turns.at(-1));
  useEffect(() => {
    if (!streaming) return;
    const stop = new AbortController();
    void followTurn(first.id, (replies) => setLive({ turns, replies }), stop.signal).then(refresh);
    return () => stop.abort();
  }, [first.id, turns, streaming, refresh]);

  const put = async (step: string, body: unknown): Promise<boolean> => {
    try {
      await ask(`${path}/${step}`, { method: "PUT", body });
      tabs?.postMessage("changed");
      return true;
    } catch (error) {
      if (isProblem(error, 409)) return false;
      throw error;
    } finally {
      await refresh();
    }
  };

  const shown = stored.turns.map((turn, index) =>
    streaming && live?.turns === turns && index === turns - 1 ? { ...turn, ...live.replies } : turn,
  );
  return {
    conversation: { ...stored, turns: shown },
    me,
    send: (text) => put(`turns/${turns}`, { text }),
    judge: (choices, layout) => put("judgment", { choices, layout }),
  };
}
