// Reads a turn's server-sent events with fetch, which unlike EventSource can send a header.
import type { Replies, Reply, Side } from "./types";

export interface TurnEvent {
  id: string;
  name: string;
  data: Partial<Reply> & { side?: Side };
}

/** Takes the stream's bytes, split anywhere, and gives the events that are whole. */
export function eventParser(): (bytes: Uint8Array) => TurnEvent[] {
  const decoder = new TextDecoder();
  let rest = "";
  return (bytes) => {
    const blocks = (rest + decoder.decode(bytes, { stream: true })).split("\n\n");
    rest = blocks.pop() ?? "";
    return blocks.flatMap((block) => {
      const field = (name: string): string =>
        block
          .split("\n")
          .find((line) => line.startsWith(`${name}: `))
          ?.slice(name.length + 2) ?? "";
      return field("event") ? [{ id: field("id"), name: field("event"), data: JSON.parse(field("data")) }] : [];
    });
  };
}

const EMPTY: Reply = { status: "streaming", text: "", cut: false, refused: false };
export const NO_REPLIES: Replies = { a: EMPTY, b: EMPTY };

export function applyEvent(replies: Replies, { name, data: { side, ...news } }: TurnEvent): Replies {
  if (!side) return replies;
  const reply = replies[side];
  if (name === "delta") return { ...replies, [side]: { ...reply, text: reply.text + news.text } };
  return { ...replies, [side]: name === "reset" ? EMPTY : { ...reply, ...news } };
}
