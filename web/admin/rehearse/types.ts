export interface Chance {
  value: number;
  low: number;
  high: number;
}

export interface Target {
  target: "margin" | "best" | "power";
  value: number;
  stratum: string;
  met: boolean;
  basis: "simulated" | "extrapolated" | "out_of_reach";
  people: number | null;
  people_low: number | null;
  people_high: number | null;
  transcripts: number | null;
  pay: number | null;
  tokens: number | null;
  within_budget: boolean | null;
}

export interface Margins {
  stratum: string;
  people: number;
  margin: number;
  widest_margin: number;
  margin_alone: number;
}

interface PanelSize extends Record<"size" | "people" | "complete" | "judgments" | "design_effect" | "margin", number> {
  sure_of_best: Chance;
  difference: Chance | null;
  pay: number;
}

export interface PanelResult extends Record<"size" | "conversations" | "begun" | "complete" | "task_minutes", number> {
  only: boolean;
  groups: { group: string; filled: number }[];
  strata: Margins[];
  sizes: PanelSize[];
}

export interface AxisResult extends Record<"tie_rate" | "margin" | "board_margin", number> {
  axis: string;
  sure_of_best: Chance;
  difference: Chance | null;
  targets: Target[];
}

export interface Result {
  people: number;
  pay: Record<"rewards" | "bonuses" | "tasks" | "screen_outs" | "fees" | "total" | "minutes" | "hourly", number> & {
    currency: string;
    reading_minutes: number;
    reading_hourly: number;
    budget_buys: number | null;
  };
  tokens: {
    total: number;
    high: number;
    models: { model: string; judge: boolean; input_tokens: number; output_tokens: number; cost: number | null }[];
    unpriced: string[];
    caps: { cap: string; model: string | null; limit: number; needed: number; enough: boolean }[];
  };
  strata: Margins[];
  best: Chance;
  sure_of_best: Chance;
  difference: Chance | null;
  stopping: { stops: Chance; wrong_leader: Chance | null } | null;
  panel: PanelResult | null;
  targets: Target[];
  axes: AxisResult[];
  sizes: { people: number; widest_margin: number; sure_of_best: Chance; difference: Chance | null }[];
  warnings: string[];
  summary: string[];
}

export type Inputs = Record<string, number | string | number[] | Record<string, number> | null | undefined>;

export interface Rehearsal {
  state: "none" | "waiting" | "running" | "done" | "failed";
  progress: number;
  version: number | null;
  inputs: Inputs;
  usual: Inputs;
  result: Result | null;
  error: string | null;
}
