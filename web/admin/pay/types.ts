export type Kind = "approve" | "bonus";

export interface Line {
  participant: string;
  recruitment_id: string;
  amount: number;
}

export interface Doubt {
  participant: string | null;
  recruitment_id: string;
  status: string | null;
  entered_code: string | null;
  reason: string;
  detail: string;
}

export interface PayList {
  id: number;
  kind: Kind;
  created_at: string;
  by: string;
  people: number;
  amount: number;
}

export interface Reconciliation {
  currency: string;
  fee_percent: number;
  needs_list: boolean;
  synced_at: string | null;
  /** Of everyone who is due, since `approve` and `bonus` stop at a thousand lines. */
  totals: Record<Kind, { people: number; amount: number }>;
  approve: Line[];
  review: Doubt[];
  bonus: Line[];
  settled: Record<"listed" | "approved" | "withheld" | "under_way" | "nothing_due", number>;
  lists: PayList[];
}
