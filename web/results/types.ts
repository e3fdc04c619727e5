// The parts of a fit that the results page shows (docs/vote-files.md).

export interface Rated {
  model: string;
  winshare: number;
  winshare_low: number;
  winshare_high: number;
  p_best: number;
  rank: number;
  rank_low: number;
  rank_high: number;
  elo: number;
  elo_low: number;
  elo_high: number;
  votes: number;
  component: number;
  provisional: boolean;
}

export interface Stratum {
  votes: number;
  people: number | null;
  tie_rate: number | null;
  models: Rated[];
}

export interface Estimate {
  mean: number;
  low: number;
  high: number;
}

export interface AxisFit {
  design_effect: number | null;
  unrated: string[];
  side_bias: Estimate | null;
  controls: Record<string, Estimate>;
  heterogeneity: Record<string, { tau: number; tau_sd: number; rank_shift: number; p_value: number }>;
  diagnostics: { rhat_max: number; ess_min: number; divergences: number; converged: boolean };
  strata: Record<string, Stratum>;
}

export interface Leaderboard {
  fitted_at: string | null;
  stale: boolean;
  warnings: string[];
  axes: Record<string, AxisFit>;
}
