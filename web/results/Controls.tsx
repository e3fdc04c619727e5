import type { JSX } from "preact";
import { conditions, type Summary, stratumLabel } from "../shared/summary";

export interface View {
  axis: string;
  stratum: string;
  board: string;
}

const BOARDS = [
  ["default", "Default"],
  ["style", "Length and formatting held level"],
  ["strict", "Strict: failures count as losses"],
  ["unflagged", "Without people who await review"],
];

const groupOf = (stratum: string): string =>
  conditions(stratum)
    .map(([attribute]) => attribute)
    .join(" and ");

interface Props {
  summary: Summary;
  strata: string[];
  view: View;
  onChange: (view: View) => void;
}

export function Controls({ summary, strata, view, onChange }: Props): JSX.Element {
  const named = [...new Set([...strata, view.stratum])].filter((name) => name !== "all");
  const select = (key: keyof View, label: string, options: JSX.Element[]): JSX.Element => (
    <label class="field">
      {label}
      <select value={view[key]} onChange={(event) => onChange({ ...view, [key]: event.currentTarget.value })}>
        {options}
      </select>
    </label>
  );
  const option = (value = "", label = ""): JSX.Element => (
    <option key={value} value={value}>
      {label}
    </option>
  );
  const groups = [...new Set(named.map(groupOf))].map((group) => (
    <optgroup key={group} label={group}>
      {named.filter((name) => groupOf(name) === group).map((name) => option(name, stratumLabel(name)))}
    </optgroup>
  ));
  return (
    <div class="controls">
      {select(
        "axis",
        "Axis",
        summary.axes.map(({ name, label }) => option(name, label)),
      )}
      {select("stratum", "People", [option("all", stratumLabel("all")), ...groups])}
      {summary.kind !== "imported" &&
        select(
          "board",
          "Board",
          BOARDS.map(([name, label]) => option(name, label)),
        )}
    </div>
  );
}
