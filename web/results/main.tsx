import "../shared/base.css";
import "./results.css";
import { type JSX, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Failure, inWords } from "../shared/action";
import { isProblem, root, studyInAddress } from "../shared/api";
import { usePolled } from "../shared/polling";
import { SignIn } from "../shared/SignIn";
import { counted, type Summary, stratumLabel } from "../shared/summary";
import { Board } from "./Board";
import { Controls, type View } from "./Controls";
import { Checks, Collection, Differences } from "./Details";
import type { Leaderboard, Stratum } from "./types";

const study = `studies/${studyInAddress()}`;

/** The view lives in the address, so that it can be linked to. */
function useView(summary: Summary): [View, (view: View) => void] {
  const [view, setView] = useState<View>(() => {
    const query = new URLSearchParams(location.search);
    return {
      axis: query.get("axis") ?? summary.main_axis,
      stratum: query.get("stratum") ?? "all",
      board: query.get("board") ?? "default",
    };
  });
  const change = (next: View): void => {
    history.replaceState(null, "", `?${new URLSearchParams({ ...next })}`);
    setView(next);
  };
  return [view, change];
}

function turnout({ votes, people, tie_rate }: Stratum): string {
  const from = people === null ? "" : ` from ${counted(people, "person", "people")}`;
  return `${counted(votes, "vote")}${from}${tie_rate === null ? "" : `, ${Math.round(100 * tie_rate)}% ties`}.`;
}

function whyNoBoard(board: Leaderboard | undefined, axis: string): string {
  if (!board) return "Loading…";
  if (board.axes[axis]) return "There is no board for this group. It may have too few people to show.";
  return board.stale
    ? "This board is being fitted…"
    : "There are no votes yet. The board will appear after the first judgment.";
}

function Results({ summary }: { summary: Summary }): JSX.Element {
  const [view, setView] = useView(summary);
  const { answer: board, error } = usePolled<Leaderboard>(
    `${study}/leaderboard?${new URLSearchParams({ axis: view.axis, board: view.board })}`,
    2000,
  );
  const retired = summary.models.filter((model) => model.retired).map((model) => model.name);
  const fit = board?.axes[view.axis];
  const stratum = fit?.strata[view.stratum];
  useEffect(() => {
    document.title = `Results: ${summary.title}`;
  }, [summary.title]);
  return (
    <main class="wide">
      {!summary.published && (
        <p class="hint back">
          <a href={`${root}admin#/studies/${summary.id}/watch`}>Back to the console</a>
        </p>
      )}
      <h1>
        {summary.title}: results {!summary.published && <span class="tag">not published</span>}
      </h1>
      {summary.kind === "practice" && (
        <p class="notice">
          Practice study: every vote here is a practice vote, most are simulated, and the models are simple stand-ins.
        </p>
      )}
      <Failure error={error} />
      <Controls summary={summary} strata={Object.keys(fit?.strata ?? {})} view={view} onChange={setView} />
      <section class="card">
        <h2>
          {summary.axes.find((axis) => axis.name === view.axis)?.label} · {stratumLabel(view.stratum)}{" "}
          {board?.stale && <span class="tag">updating</span>}
        </h2>
        <p class="turnout">
          {stratum
            ? `${turnout(stratum)} ${summary.weighted ? "Weighted to the population." : "As sampled, with no weighting."}`
            : whyNoBoard(board, view.axis)}
        </p>
        {view.board === "unflagged" && (
          <p class="notice">This board leaves out people who have a quality signal and no review decision yet.</p>
        )}
        {fit?.diagnostics.converged === false && (
          <p class="notice warning">This fit reached its cap before it converged. Do not rely on these figures.</p>
        )}
        {stratum?.votes === 0 && (
          <p class="notice warning">Nobody in this group has voted. These figures are inferred from other groups.</p>
        )}
        {stratum && <Board stratum={stratum} retired={retired} />}
        {fit && fit.unrated.length > 0 && <p class="hint">No votes yet: {fit.unrated.join(", ")}.</p>}
      </section>
      {fit && <Differences fit={fit} />}
      {summary.kind !== "imported" && <Collection summary={summary} />}
      {fit && board && <Checks fit={fit} board={board} />}
    </main>
  );
}

function App(): JSX.Element {
  const { answer, error } = usePolled<Summary>(`${study}/summary`, 5000);
  if (isProblem(error, 401))
    return <SignIn reason="These results have not been published, so only the study team can see them." />;
  if (answer) return <Results summary={answer} />;
  return (
    <main class="sheet">
      <h1>{error === undefined ? "Loading…" : inWords(error)}</h1>
    </main>
  );
}

render(<App />, document.body);
