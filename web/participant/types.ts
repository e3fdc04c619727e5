// The participant's side of docs/api.md.

export type Side = "a" | "b";
export type Choice = Side | "tie";
export const SIDES: Side[] = ["a", "b"];

export interface Attribute {
  name: string;
  question: string;
  levels: { level: string; label: string; when: Record<string, string> }[];
}

export interface Study {
  id: string;
  title: string;
  state: "draft" | "open" | "paused" | "closed";
  language: string;
  practice: boolean;
  published: boolean;
  consent: { version: string; text: string };
  permissions: { name: string; label: string }[];
  instructions: string;
  attributes: Attribute[];
  axes: { name: string; label: string; question: string }[];
  min_turns: number;
  conversations: number;
  max_message_characters: number;
  max_warnings: number;
  texts: Record<string, string>;
}

export interface Me {
  state: "active" | "finished" | "removed" | "screened_out" | "withdrawn";
  done: number;
  warnings: number;
  exit: string | null;
  completion_code: string | null;
  debrief: string | null;
}

export interface Reply {
  status: "streaming" | "done" | "failed";
  text: string;
  cut: boolean;
  refused: boolean;
}

export type Replies = Record<Side, Reply>;

export interface Turn extends Replies {
  text: string;
  warning: { code: string; text: string } | null;
}

export interface Conversation {
  id: string;
  state: "active" | "judged" | "void";
  counted_turns: number;
  can_send: boolean;
  can_judge: boolean;
  turns: Turn[];
  models?: Record<Side, string>;
}

export const isStreaming = (turn?: Replies): boolean => SIDES.some((side) => turn?.[side].status === "streaming");
