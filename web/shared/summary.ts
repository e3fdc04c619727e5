// What went into a study's boards, as the results and admin pages both show it.

export interface ModelSummary {
  name: string;
  conversations: number;
  judged: number;
  voids: number;
  capped: number;
  abandoned: number;
  self_named: number;
  refusals: number;
  cut: number;
  first_token_ms: number | null;
  total_ms: number | null;
}

export interface Summary<Model = ModelSummary> {
  id: string;
  title: string;
  state: "draft" | "open" | "paused" | "closed";
  kind: "real" | "practice" | "imported";
  published: boolean;
  weighted: boolean;
  axes: { name: string; label: string }[];
  main_axis: string;
  participants: { total: number; active: number; finished: number; removed: number };
  judgments: { counted: number; left_out: Record<string, number> };
  imported_votes: number;
  models: Model[];
}

export const count = (value: number): string => value.toLocaleString("en");

export const counted = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;

const seconds = (ms: number | null): string => (ms === null ? "–" : `${(ms / 1000).toFixed(2)} s`);

export const modelColumns = [
  "Model",
  "Conversations",
  "Judged",
  "Voids",
  "Stopped by a cap",
  "Abandoned",
  "Named itself",
  "Refusals",
  "Cut off",
  "First word",
  "Whole reply",
];

export function modelCells(model: ModelSummary): string[] {
  const counts = [
    model.conversations,
    model.judged,
    model.voids,
    model.capped,
    model.abandoned,
    model.self_named,
    model.refusals,
    model.cut,
  ];
  return [model.name, ...counts.map(count), seconds(model.first_token_ms), seconds(model.total_ms)];
}
