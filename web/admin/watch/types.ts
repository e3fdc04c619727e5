import type { Places, Run } from "../study";

/** One thing that a provider has called a model. */
export interface Served {
  served_by: string;
  judgments: number;
  row: string;
}

export interface WatchedModel {
  name: string;
  role: "contestant" | "retired" | "helper";
  benched: boolean;
  served: Served[];
  calls: number;
  errors: number;
  recent_calls: number;
  recent_errors: number;
  last_error: string | null;
  first_token_ms: number | null;
  first_token_p95_ms: number | null;
  total_ms: number | null;
  reported: number;
  spent: number;
  spend_cap: number | null;
}

type Step = "arrived" | "consented" | "chatted" | "judged" | "completed" | "finished";
type Aside =
  "declined" | "screened_out" | "active" | "idle" | "removed" | "our_fault" | "timed_out" | "withdrawn" | "returned";
export type Stop =
  | "draft"
  | "paused"
  | "closed"
  | "not_ready"
  | "places_filled"
  | "spending_cap"
  | "stopping_rule"
  | "no_panel_seats"
  | "outage";

export interface Watched {
  run: Run;
  admission: { admitting: boolean; reason: Stop | null; prolific_paused_at: string | null };
  checklist: { blocks: boolean; text: string }[];
  funnel: Record<Step | Aside, number>;
  places: Places;
  quotas: { stratum: string; places: number; finished: number; in_progress: number; screened_out: number }[];
  pay: {
    currency: string;
    reward: number;
    advertised_minutes: number;
    median_minutes: number | null;
    hourly: number | null;
    least_hourly: number;
    top_up: number | null;
    earned: number;
    fees: number;
  };
  spend: { spent: number; set_aside: number; cap: number | null };
  models: WatchedModel[];
  flags: {
    rules: Record<string, number>;
    judge: Record<"pending" | "passed" | "flagged" | "unchecked", number>;
    queue: number;
  };
  reports: { total: number; open: number };
  stopping: {
    judgments: number | null;
    p_best: number | null;
    margin: number | null;
    counted: number;
    next_look: number | null;
    met_at: string | null;
  } | null;
  alerts: { id: number; at: string; text: string; seen: boolean }[];
}
