// The answers of the explorer's routes (schema/openapi.yaml).

export const BOARDS = ["default", "style", "strict", "unflagged", "topics", "panel"] as const;
export type BoardName = (typeof BOARDS)[number];

export interface Interval {
  value: number;
  low: number;
  high: number;
}

export interface Estimate {
  mean: number;
  low: number;
  high: number;
}

export interface Attendance {
  stratum: string;
  votes: number;
  people: number | null;
  thin: boolean;
  tie_rate: Interval | null;
  population_share: number;
  unheard_share: number;
  unheard: "hardly" | "partly" | "mostly";
}

export interface Standing {
  model: string;
  rank: number;
  rank_low: number;
  rank_high: number;
  winshare: number;
  winshare_low: number;
  winshare_high: number;
  p_best: number;
  elo: number;
  elo_low: number;
  elo_high: number;
  votes: number;
  component: number;
  provisional: boolean;
}

/** `a` and `b` are positions in the board's models. The interval is that of a win, with a tie as a half. */
export interface Pair {
  a: number;
  b: number;
  win: number;
  tie: number;
  loss: number;
  low: number;
  high: number;
  clear: boolean;
}

export interface Caveat {
  code: string;
  text: string;
}

export interface Verdict {
  code: "withheld" | "open" | "unsettled" | "likely" | "first";
  caveat: Caveat | null;
  text: string;
}

export interface Warning {
  code: string;
  names: string[];
  numbers: Record<string, number>;
  text: string;
}

export interface StratumBoard {
  stratum: string;
  unavailable: "no_fit" | "hidden" | "nobody" | "impossible" | null;
  attendance: Attendance | null;
  verdict: Verdict | null;
  models: Standing[];
  head_to_head?: Pair[];
}

export interface Factor {
  factor: string;
  tau: number;
  tau_sd: number;
  rank_shift: number;
  p_value: number;
  p_corrected: number;
  evidence: "clear" | "weak" | "none" | "unsure";
  caveat: Caveat | null;
  sentence: string;
  hidden_levels: number;
  levels: { level: string; attendance: Attendance; sample_share: number | null }[];
}

export interface AxisFit {
  attendance: Attendance;
  design_effect: number | null;
  shared: { conversations: number; by_people: number; by_conversations: number } | null;
  components: number;
  unrated: string[];
  side_bias: Estimate | null;
  controls: Record<string, Estimate>;
  diagnostics: {
    rhat_max: number;
    ess_min: number;
    divergences: number;
    chains: number;
    draws: number;
    converged: boolean;
    reweighted: boolean;
  };
  warning_details: Warning[];
  factors: Factor[];
}

export interface Attribute {
  name: string;
  levels: { level: string; label: string; when: Record<string, string> }[];
}

export interface Axis {
  name: string;
  label: string;
  question: string;
  fit: AxisFit | null;
}

export interface Stamp {
  fitted_at: string | null;
  stale: boolean;
}

export interface Overview extends Stamp {
  id: string;
  title: string;
  kind: "real" | "practice" | "imported";
  state: "draft" | "open" | "paused" | "closed";
  published: boolean;
  staff: boolean;
  smallest_group: number;
  /** The figures have passed the disclosure rules. */
  snapshot: boolean;
  thin_group: number;
  boards: BoardName[];
  board: BoardName;
  weighted: boolean;
  sampled_part: { name: string } | null;
  retired: string[];
  cluster: boolean;
  seed: string;
  warnings: string[];
  versions: { row: string; model: string }[];
  main_axis: string;
  refined: { model: string; base: string | null }[];
  attributes: Attribute[];
  axes: Axis[];
}

export interface FactorBoards {
  whole: StratumBoard;
  hidden_levels: number;
  levels: { level: string; board: StratumBoard }[];
}

export interface Difference {
  first: StratumBoard;
  second: StratumBoard;
  differences: {
    model: string;
    winshare: Estimate;
    elo: Estimate;
    p_higher: number;
    p_corrected: number;
    clear: boolean;
  }[];
}

export interface AxisDifference {
  first: string;
  second: string;
  elo: Estimate;
  p_value: number;
  p_corrected: number;
  caveat: Caveat | null;
  clear: boolean;
}

export interface ModelRow {
  axis: string;
  attendance: Attendance;
  standing: Standing;
  out_of: number;
}

export interface Fragility {
  pending: boolean;
  warnings: string[];
  axes: Record<
    string,
    { leader: string; new_leader: string | null; dropped: number | null; dropped_votes: number; people: number }
  >;
}

export interface Distribution {
  name: string;
  hidden_labels: number;
  labels: { label: string; conversations: number; share: Interval }[];
}

export interface LabelCounts {
  labeller: { judge: string; model: string; prompt_version: string } | null;
  conversations: number;
  labelled: number;
  failed: number;
  warning: string | null;
  distributions: Distribution[];
}
