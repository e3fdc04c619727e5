// The schema Plan of schema/openapi.yaml.
export type Kind = "categorical" | "continuous" | "raters";

export const METRICS = { accuracy: "Accuracy", tv: "TV", wins: "Wins", kl: "KL", mae: "MAE", memd: "MEMD" };
export type Metric = keyof typeof METRICS;

export interface Preset {
  name: string;
  model: Kind;
  description: string;
}

export interface Cell {
  metric: Metric;
  budget: number;
  items: number;
  responses: number;
  p_value: number;
  power: number;
  effect: number;
  percentile_low: number;
  percentile_high: number;
  cost: number | null;
}

export interface Plan {
  model: { kind: Kind; source: string; labels?: string[]; alpha?: number[] };
  epsilon: number;
  min_power: number;
  repeats: number;
  cells: Cell[];
  answers: { metric: Metric; cheapest: Cell | null; undefined: string | null }[];
  recommended: Cell | null;
  recommendation: string;
  warnings: string[];
}
