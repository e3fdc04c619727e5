// What lies behind a board: how groups differ, what was left out, and whether the fit can be trusted.
import type { JSX } from "preact";
import { count, counted, type ModelSummary, type Summary, seconds, whyLeftOut } from "../shared/summary";
import { Table } from "../shared/Table";
import type { AxisFit, Estimate, Leaderboard } from "./types";

const MODEL_COLUMNS = [
  "Model",
  "Conversations",
  "Judged",
  "Voids",
  "Stopped by a cap",
  "Abandoned",
  "Reported",
  "Named itself",
  "Refusals",
  "Cut off",
  "First word",
  "Whole reply",
];

function modelCells(model: ModelSummary): string[] {
  const counts = [
    model.conversations,
    model.judged,
    model.voids,
    model.capped,
    model.abandoned,
    model.reported,
    model.self_named,
    model.refusals,
    model.cut,
  ];
  const name = model.retired ? `${model.name} (retired)` : model.name;
  return [name, ...counts.map(count), seconds(model.first_token_ms), seconds(model.total_ms)];
}

const withInterval = ({ mean, low, high }: Estimate): string =>
  `${mean.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`;

export function Differences({ fit }: { fit: AxisFit }): JSX.Element | null {
  const rows = Object.entries(fit.heterogeneity).map(([factor, { tau, tau_sd, rank_shift, p_value }]) => [
    factor,
    p_value < 0.001 ? "<0.001" : p_value.toFixed(3),
    `${tau.toFixed(2)} ± ${tau_sd.toFixed(2)}`,
    rank_shift.toFixed(2),
  ]);
  if (rows.length === 0) return null;
  return (
    <section class="card">
      <h2>Do groups differ?</h2>
      <Table
        label="Differences between groups"
        columns={["Attribute", "p-value", "Spread (tau ± sd)", "Rank shift"]}
        rows={rows}
      />
      <p class="hint">
        A small p-value is evidence that an attribute's groups prefer different models; it is not corrected for testing
        several. Rank shift is how many places a model moves on average, which noise alone also causes.
      </p>
    </section>
  );
}

export function Collection({ summary }: { summary: Summary }): JSX.Element {
  const leftOut = Object.entries(summary.judgments.left_out);
  return (
    <section class="card">
      <h2>What was counted</h2>
      <p>
        {counted(summary.judgments.counted, "judgment")} counted, and{" "}
        {counted(summary.participants.total, "participant")} joined.{" "}
        {leftOut.map(([reason, number]) => `${count(number)} left out because ${whyLeftOut(reason)}. `)}
        {summary.imported_votes > 0 &&
          `${counted(summary.imported_votes, "simulated vote")} stand in for earlier participants.`}
      </p>
      <Table label="Each model's conversations" columns={MODEL_COLUMNS} rows={summary.models.map(modelCells)} />
      <p class="hint">
        A void is a conversation lost because that model's provider failed. Leaving conversations out can flatter a
        model, so compare the strict board. Reported counts the conversations in which a participant reported it. A
        retired model plays no more, but its votes still count. Times are medians.
      </p>
    </section>
  );
}

export function Checks({ fit, board }: { fit: AxisFit; board: Leaderboard }): JSX.Element {
  const { rhat_max, ess_min, divergences } = fit.diagnostics;
  return (
    <section class="card">
      <h2>About this fit</h2>
      <ul>
        <li>
          Fitted {new Date(board.fitted_at ?? 0).toLocaleString()}. Largest R-hat {rhat_max.toFixed(3)}, smallest
          effective sample size {count(Math.round(ess_min))}, {counted(divergences, "divergence")}.
        </li>
        {fit.design_effect !== null && <li>Design effect of repeat voters: {fit.design_effect.toFixed(2)}.</li>}
        {fit.side_bias && <li>Liking for side A, in log-odds: {withInterval(fit.side_bias)}.</li>}
        {Object.entries(fit.controls).map(([name, effect]) => (
          <li key={name}>
            Effect of {name}, in log-odds for one standard deviation: {withInterval(effect)}.
          </li>
        ))}
        {board.warnings.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </section>
  );
}
