import "../shared/base.css";
import { type JSX, render } from "preact";
import { request } from "../shared/api";

type Studies = { id: string; title: string }[];

function Home({ studies }: { studies: Studies }): JSX.Element {
  return (
    <main class="sheet">
      <h1>Hustings</h1>
      <p>Blind, side-by-side studies of chat models, with real people as the judges.</p>
      {studies.length === 0 && <p>To take part in a study, please use the link that you were given.</p>}
      {studies.map(({ id, title }) => (
        <section key={id}>
          <h2>{title}</h2>
          <p>A practice study with stand-in models and simulated earlier votes. Take it, then see your vote counted.</p>
          <div class="actions">
            <a class="button primary" href={`s/${id}`}>
              Take the study
            </a>
            <a class="button" href={`s/${id}/results`}>
              See the results
            </a>
          </div>
        </section>
      ))}
      <p class="hint">
        Running a study? <a href="admin">Open the console</a>.
      </p>
    </main>
  );
}

void request<{ studies: Studies }>("studies")
  .catch(() => ({ studies: [] }))
  .then(({ studies }) => render(<Home studies={studies} />, document.body));
