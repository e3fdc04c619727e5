import type { JSX } from "preact";
import { count } from "../shared/summary";
import type { Rated, Stratum } from "./types";

// A finite number of draws cannot show that something is certain or impossible.
function chance(probability: number): string {
  if (probability > 0.99) return ">99%";
  return probability < 0.01 ? "<1%" : `${Math.round(100 * probability)}%`;
}

/** The stretch of the scale that holds every interval and the mark of an average model. */
function scaleFor(models: Rated[]): (winshare: number) => string {
  const middle = (models.length - 1) / 2;
  const low = Math.min(middle, ...models.map((model) => model.winshare_low));
  const high = Math.max(middle, ...models.map((model) => model.winshare_high));
  return (winshare) => `${3 + (94 * (winshare - low)) / (high - low || 1)}%`;
}

function Component({ models, retired }: { models: Rated[]; retired: string[] }): JSX.Element {
  const at = scaleFor(models);
  const middle = at((models.length - 1) / 2);
  return (
    <table class="board">
      <thead>
        <tr>
          <th scope="col">Rank</th>
          <th scope="col">Model</th>
          <th scope="col" class="plot">
            Interval
          </th>
          <th scope="col">Winshare</th>
          <th scope="col">P(best)</th>
          <th scope="col" class="elo">
            Elo
          </th>
          <th scope="col">Votes</th>
        </tr>
      </thead>
      <tbody>
        {models.map((model) => {
          const interval = `${model.winshare_low.toFixed(2)}–${model.winshare_high.toFixed(2)}`;
          return (
            <tr key={model.model}>
              <td>
                {model.rank}{" "}
                <small>
                  {model.rank_low}–{model.rank_high}
                </small>
              </td>
              <th scope="row">
                {model.model} {model.provisional && <span class="tag">few votes</span>}{" "}
                {retired.includes(model.model) && <span class="tag">retired</span>}
              </th>
              <td class="plot">
                <svg role="img" aria-label={`95% interval ${interval}`}>
                  <line class="average" x1={middle} x2={middle} y1="0" y2="100%" />
                  <line class="interval" x1={at(model.winshare_low)} x2={at(model.winshare_high)} y1="50%" y2="50%" />
                  <circle cx={at(model.winshare)} cy="50%" r="6" />
                </svg>
              </td>
              <td>
                {model.winshare.toFixed(2)} <small>{interval}</small>
              </td>
              <td>{chance(model.p_best)}</td>
              <td class="elo">
                {model.elo.toFixed(0)}{" "}
                <small>
                  {model.elo_low.toFixed(0)}–{model.elo_high.toFixed(0)}
                </small>
              </td>
              <td>{count(model.votes)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function Board({ stratum, retired }: { stratum: Stratum; retired: string[] }): JSX.Element {
  const components = [...new Set(stratum.models.map((model) => model.component))];
  return (
    <>
      {components.length > 1 && (
        <p class="notice warning">These groups of models have never met, so each is ranked on its own.</p>
      )}
      {components.map((component) => (
        <Component
          key={component}
          retired={retired}
          models={stratum.models.filter((model) => model.component === component)}
        />
      ))}
      <p class="hint">
        Winshare is the number of wins to expect from meeting each other model once, with a tie as a half. The dot is
        the estimate, and the dashed line an average model. Bars and small figures are 95% intervals. P(best) is the
        chance that a model is truly first.
      </p>
    </>
  );
}
