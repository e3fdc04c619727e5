import "../shared/base.css";
import { type JSX, render } from "preact";
import { useState } from "preact/hooks";
import { asAdmin, SignIn, usePolled } from "../shared/admin";
import { isProblem, root } from "../shared/api";
import { counted, type ModelSummary, modelCells, modelColumns, type Summary } from "../shared/summary";
import { Table } from "../shared/Table";

interface Entry extends Summary<ModelSummary & { spent: number; benched: boolean }> {
  version: number;
  completion_codes: Record<string, string>;
  spent: number;
  spend_cap: number | null;
}

const EXITS: Record<string, string> = {
  completed: "Completed",
  no_consent: "Did not consent",
  screened_out: "Screened out",
  failed_checks: "Failed the checks",
  our_fault: "Our fault (pay in full)",
};

const money = (amount: number): string => amount.toFixed(amount > 0 && amount < 1 ? 4 : 2);

function Running({ study }: { study: Entry }): JSX.Element {
  const link = new URL(`s/${study.id}`, root).href;
  const { total, active, finished, removed } = study.participants;
  const benched = study.models.filter((model) => model.benched).map((model) => model.name);
  return (
    <>
      <p>
        Participants' link: <a href={link}>{link}</a>
      </p>
      <p>
        {counted(total, "participant")}: {active} active, {finished} finished, {removed} removed.{" "}
        {counted(study.judgments.counted, "judgment")} counted. Spent {money(study.spent)}
        {study.spend_cap === null ? ", with no cap" : ` of ${money(study.spend_cap)}`}.
      </p>
      {benched.length > 0 && (
        <p class="notice warning">Benched until a probe passes: {benched.join(", ")}. Run hustings check to see why.</p>
      )}
      <Table
        label={`Models of ${study.id}`}
        columns={[...modelColumns, "Spent"]}
        rows={study.models.map((model) => [...modelCells(model), money(model.spent)])}
      />
      <h3>Completion codes</h3>
      <ul>
        {Object.entries(study.completion_codes).map(([exit, code]) => (
          <li key={exit}>
            {EXITS[exit] ?? exit}: <code>{code}</code>
          </li>
        ))}
      </ul>
    </>
  );
}

function StudyCard({ study, onChange }: { study: Entry; onChange: () => void }): JSX.Element {
  const [failure, setFailure] = useState("");
  const action = (label: string, field: string, value: string | boolean): JSX.Element => {
    const apply = (): Promise<unknown> =>
      asAdmin(`admin/studies/${study.id}/${field}`, { method: "PUT", body: { [field]: value } })
        .then(
          () => setFailure(""),
          (error: Error) => setFailure(error.message),
        )
        .then(onChange);
    return (
      <button type="button" onClick={apply}>
        {label}
      </button>
    );
  };
  const runs = study.kind !== "imported";
  return (
    <section class="card">
      <h2>
        {study.title} <span class="tag">{study.state}</span> <span class="tag">version {study.version}</span>{" "}
        {study.kind !== "real" && <span class="tag">{study.kind}</span>}{" "}
        {study.published && <span class="tag">published</span>}
      </h2>
      {runs ? <Running study={study} /> : <p>{counted(study.imported_votes, "imported vote")}.</p>}
      {failure && (
        <p class="notice warning" role="alert">
          {failure}
        </p>
      )}
      <div class="actions">
        <a class="button primary" href={`s/${study.id}/results`}>
          Results
        </a>
        {runs && (study.state === "open" ? action("Pause", "state", "paused") : action("Open", "state", "open"))}
        {study.state !== "closed" && action("Close", "state", "closed")}
        {action(study.published ? "Unpublish results" : "Publish results", "published", !study.published)}
      </div>
    </section>
  );
}

function App(): JSX.Element {
  const { answer, error, refresh } = usePolled<{ studies: Entry[] }>("admin/studies", 5000);
  if (isProblem(error, 401)) return <SignIn reason="This page is for the people who run the studies." />;
  return (
    <main class="wide">
      <h1>Studies</h1>
      {error !== undefined && (
        <p class="notice warning" role="alert">
          The server cannot be reached, so this may be out of date.
        </p>
      )}
      {answer?.studies.length === 0 && (
        <p>There are none yet. Write one with hustings init, and give it to hustings serve.</p>
      )}
      {answer?.studies.map((study) => (
        <StudyCard key={study.id} study={study} onChange={refresh} />
      ))}
    </main>
  );
}

document.title = "Hustings admin";
render(<App />, document.body);
