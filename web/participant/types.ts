// The participant's side of docs/api.md.
import type { Receipt } from "../shared/receipt";

export type Side = "a" | "b";
export type Choice = Side | "tie";
export type Run = "main" | "pilot" | "preview";
export const SIDES: Side[] = ["a", "b"];

export interface Attribute {
  name: string;
  question: string;
  levels: { level: string; label: string; when: Record<string, string> }[];
}

export interface Study {
  id: string;
  title: string;
  language: string;
  practice: boolean;
  published: boolean;
  entry: "open" | "prolific" | "panel" | "invitation";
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

export interface WayOut {
  completion_code: string | null;
  exit_link: string | null;
}

export interface Me extends WayOut {
  participant: string;
  run: Run;
  state: "active" | "finished" | "removed" | "screened_out" | "withdrawn";
  done: number;
  warnings: number;
  skips_left: number;
  exit: string | null;
  debrief: string | null;
  receipt: Receipt | null;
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
  counted: boolean;
}

export interface Conversation {
  id: string;
  state: "active" | "judged" | "void";
  counted_turns: number;
  can_send: boolean;
  can_judge: boolean;
  can_skip: boolean;
  reported: boolean;
  /** Whether a warning may yet arrive for a message that has been sent. */
  checking: boolean;
  topic: string | null;
  attention_check: string | null;
  turns: Turn[];
  models?: Record<Side, string>;
}

export interface Message {
  text: string;
  pasted: number;
  focus_changes: number;
}

export interface Choices {
  choices: Record<string, Choice>;
  attention?: Choice;
  layout: "side_by_side" | "stacked";
}

export interface Complaint {
  side?: Side | "both";
  reason?: string;
  note: string;
}

export const isStreaming = (turn?: Replies): boolean => SIDES.some((side) => turn?.[side].status === "streaming");
