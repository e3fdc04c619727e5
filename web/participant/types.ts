// The participant's side of docs/api.md.
import type { Receipt } from "../shared/receipt";

export type Side = "a" | "b";
export type Choice = Side | "tie";
export type Run = "main" | "pilot" | "preview";
export const SIDES: Side[] = ["a", "b"];

export interface Attribute {
  name: string;
  question: string;
  /** Nobody who declines to answer can take part. */
  needed: boolean;
  levels: { level: string; label: string; when: Record<string, string> }[];
}

export interface Study {
  id: string;
  title: string;
  language: string;
  practice: boolean;
  published: boolean;
  entry: "open" | "prolific" | "platform" | "invitation";
  consent: { version: string; text: string };
  permissions: { name: string; label: string }[];
  instructions: string;
  /** How long a break may cost someone their place, if places are limited. */
  release_minutes: number | null;
  attributes: Attribute[];
  axes: { name: string; label: string; question: string }[];
  min_turns: number;
  /** None in a panel-only study. */
  conversations: number;
  panel: { tasks: number; vicarious: boolean } | null;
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
  tasks_done: number;
  next: "conversation" | "panel_task" | null;
  warnings: number;
  skips_left: number;
  /** With the paid code, having waited a while for the models. */
  can_leave: boolean;
  finish_by: string | null;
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
  /** Why it does not count, where that is no warning. */
  advice: string | null;
}

export interface Conversation {
  id: string;
  state: "active" | "judged" | "void";
  counted_turns: number;
  can_send: boolean;
  can_judge: boolean;
  can_skip: boolean;
  can_move_on: boolean;
  reported: boolean;
  /** Whether an outage is holding up the latest turn. */
  waiting: boolean;
  /** Whether a warning may yet arrive for a message that has been sent. */
  checking: boolean;
  topic: string | null;
  attention_check: string | null;
  /** As stored, once it is judged. */
  choices: Record<string, Choice> | null;
  turns: Turn[];
  models?: Record<Side, string>;
}

/** A turn with both of its replies, whoever wrote it. A panel's replies are all finished, and have no status. */
export interface Said extends Record<Side, Omit<Reply, "status"> & Partial<Reply>> {
  text: string;
}

/** Someone else's conversation, to be judged. */
export interface Task {
  id: string;
  turns: Said[];
  attention_check: string | null;
  /** The group whose judgment is to be predicted. */
  predict: { group: string; label: string } | null;
  can_skip: boolean;
  reported: boolean;
}

export interface Message {
  text: string;
  pasted: number;
  focus_changes: number;
}

export interface Choices {
  choices: Record<string, Choice>;
  attention?: Choice;
  layout: "side_by_side" | "swiped";
}

export interface Complaint {
  side?: Side | "both";
  reason?: string;
  note: string;
}

export const isStreaming = (turn?: Replies): boolean => SIDES.some((side) => turn?.[side].status === "streaming");
