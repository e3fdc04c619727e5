import type { Reply } from "../review/types";

export type Approval = "pending" | "approved" | "rejected";

export interface Progress {
  /** 0 when the study has no panels. */
  size: number;
  tasks: number;
  by: string | null;
  vicarious: boolean;
  conversations: Record<Approval | "withheld", number>;
  complete: number;
  judgments: number;
  predictions: number;
  groups: { group: string; seats: number; judged: number; under_way: number }[];
}

type Shown = Pick<Reply, "text" | "cut" | "refused">;

/** A conversation as it would leave the study. */
export interface Offered {
  id: string;
  source_id: string | null;
  state: Approval;
  reported_by_author: boolean;
  reports: string[];
  judgments: number;
  for_panels: boolean;
  for_release: boolean;
  redactor: string | null;
  marked: boolean;
  turns: { text: string; a: Shown; b: Shown }[];
}

export interface Added {
  added: number;
  unchanged: number;
  self_named: number;
  redactions: Record<string, number>;
}

export const isReported = ({ reports, reported_by_author }: Offered): boolean =>
  reported_by_author || reports.length > 0;

/** What the server puts in place of a model's own name. */
const NAME_MASK = "█████";

/** Only an import can be like this: a participant's conversation is never offered if a model named itself. */
export const isSelfNamed = ({ source_id, turns }: Offered): boolean =>
  source_id !== null && turns.some(({ a, b }) => a.text.includes(NAME_MASK) || b.text.includes(NAME_MASK));
