// What went into a study's boards, as the results and admin pages both show it.

export interface ModelSummary {
  name: string;
  retired: boolean;
  conversations: number;
  judged: number;
  voids: number;
  capped: number;
  abandoned: number;
  reported: number;
  self_named: number;
  refusals: number;
  cut: number;
  first_token_ms: number | null;
  total_ms: number | null;
}

export interface Judgments {
  counted: number;
  left_out: Record<string, number>;
}

/** Conversations, panellists and models are those of the judgments that count. */
export interface PanelSummary {
  /** Nobody has conversations of their own. */
  only: boolean;
  judgments: Judgments;
  conversations: number;
  panellists: number;
  models: { name: string; conversations: number; judgments: number }[];
}

export interface Summary {
  id: string;
  title: string;
  state: "draft" | "open" | "paused" | "closed";
  kind: "real" | "practice" | "imported";
  published: boolean;
  weighted: boolean;
  axes: { name: string; label: string }[];
  main_axis: string;
  participants: { total: number; active: number; finished: number; removed: number };
  judgments: Judgments;
  panel: PanelSummary | null;
  imported_votes: number;
  models: ModelSummary[];
}

export const count = (value: number): string => value.toLocaleString("en");

export const counted = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;

export const seconds = (ms: number | null): string => (ms === null ? "–" : `${(ms / 1000).toFixed(2)} s`);

const LEFT_OUT: Record<string, string> = {
  self_named: "a model named itself",
  pilot: "they were part of a pilot",
  preview: "they were part of a preview",
  participant_removed: "the participant failed the quality checks",
  participant_excluded: "the participant was excluded on review",
  judgment_excluded: "an admin excluded the judgment",
  submission_returned: "the participant returned their submission",
  author_left_out: "the votes of the conversation's author are left out",
  conversation_rejected: "the conversation was rejected afterwards",
};

/** Follows "left out because". */
export const whyLeftOut = (reason: string): string => LEFT_OUT[reason] ?? reason;

export const conditions = (stratum: string): string[][] => stratum.split(";").map((part) => part.split(/=(.*)/s, 2));

export const stratumLabel = (stratum: string): string =>
  stratum === "all"
    ? "Everyone"
    : conditions(stratum)
        .map(([attribute, level]) => `${attribute}: ${level}`)
        .join(", ");
