import type { Receipt } from "../../shared/receipt";
import type { Ending } from "../../shared/refining";
import type { Exit, Run } from "../study";

export type Choice = "a" | "tie" | "b";
export type Decision = "kept" | "excluded" | null;
export type PayDecision = "pay" | "withhold" | null;

export interface Person {
  id: string;
  run: Run;
  state: "active" | "finished" | "removed" | "screened_out" | "withdrawn";
  exit: Exit | null;
  joined_at: string;
  minutes: number | null;
  done: number;
  tasks_done: number;
  warnings: number;
  attributes: Record<string, string>;
  signals: { signal: string; detail: string }[];
  review: Decision;
  left_out: string | null;
  erased: boolean;
  /** These two are for admins only. */
  recruitment?: {
    id: string | null;
    submission: string | null;
    label: string | null;
    checked: boolean;
    status: string | null;
  };
  pay?: { decision: PayDecision; bonus: number };
}

export interface People {
  people: Person[];
  total: number;
}

export interface Report {
  id: number;
  at: string;
  participant: string;
  run: Run;
  models: string[];
  reason: string;
  note: string;
  skipped: boolean;
  judged: boolean;
  handled: boolean;
}

export interface Reply {
  model: string;
  status: "streaming" | "done" | "failed";
  text: string;
  cut: boolean;
  refused: boolean;
}

export interface Turn {
  text: string;
  sent_at: string;
  flag: string | null;
  judge: "pending" | "passed" | "flagged" | "unchecked" | null;
  pasted: number | null;
  focus_changes: number | null;
  a: Reply;
  b: Reply;
}

/** What one judge, with one prompt, made of a conversation. */
export interface LabelReading {
  judge: string;
  model: string;
  prompt_version: string;
  current: boolean;
  values: Record<string, string | number> | null;
  failure: string | null;
}

export interface Step {
  number: number;
  perspective: string | null;
  prompt: string;
  output: string;
  output_ended: boolean;
  criticisms: { perspective: string | null; text: string; problem: string | null }[];
  new_prompt: string;
  problem: string | null;
}

export interface Refinement {
  turn: number;
  side: "a" | "b";
  cost: number;
  calls: number;
  failed_calls: number;
  ending: Ending | null;
  prompt: string | null;
  steps: Step[];
}

export interface Conversation {
  id: string;
  state: "active" | "judged" | "void";
  void_reason: "provider" | "spending" | "queue" | "reported" | "expired" | null;
  started_at: string;
  version: number;
  topic: string | null;
  text_removed: boolean;
  excluded_because: string | null;
  choices: Record<string, Choice>;
  attention: { expected: Choice; answer: Choice | null } | null;
  turns: Turn[];
  refinements: Refinement[];
  model_labels: LabelReading[];
}

/** Choices are on the sides that the panellist saw. */
export interface PanelTask {
  id: string;
  state: "open" | "judged" | "skipped" | "lapsed";
  started_at: string;
  seconds: number | null;
  choices: Record<string, Choice>;
  predicted: string | null;
  predictions: Record<string, Choice>;
  attention: Conversation["attention"];
  report: string | null;
}

export interface Dossier {
  person: Person;
  conversations: Conversation[];
  tasks: PanelTask[];
  reports: Report[];
  reviews: { at: string; by: string; decision: Decision; reason: string }[];
  receipt: Receipt | null;
}
