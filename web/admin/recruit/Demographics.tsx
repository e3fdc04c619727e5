import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { usePolled } from "../../shared/polling";
import { write } from "../../shared/session";
import { count, counted } from "../../shared/summary";
import { Table } from "../../shared/Table";
import { when } from "../format";
import { Facts } from "../parts/figures";
import { Upload } from "../parts/files";
import { Await, Bullets, Card, Fresh } from "../parts/layout";
import { PersonLink } from "../review/person";
import { useStudy } from "../study";

interface Compared {
  imported_at: string | null;
  attributes: { name: string; compared: number; mismatches: number }[];
  mismatches: { participant: string; recruitment_id: string; attribute: string; ours: string; theirs: string }[];
}

interface Imported {
  rows: number;
  matched: number;
  notes: string[];
}

function Comparison({ imported_at, attributes, mismatches }: Compared): JSX.Element {
  if (!imported_at) return <p class="hint">Nothing has been imported yet.</p>;
  return (
    <>
      <p class="hint">Imported {when(imported_at)}.</p>
      <Facts
        look="tiles"
        items={attributes.map((each) => [
          each.name,
          count(each.mismatches),
          `differed, of ${count(each.compared)} compared`,
        ])}
      />
      {mismatches.length > 0 && (
        <Table
          label="Mismatches"
          limit={10}
          columns={["Person", "Prolific id", "Attribute", "Said here", "Said on Prolific"]}
          words={[1, 2, 3, 4]}
          rows={mismatches.map(({ participant, recruitment_id, attribute, ours, theirs }) => [
            <PersonLink key="person" id={participant} />,
            recruitment_id,
            attribute,
            ours,
            theirs,
          ])}
        />
      )}
    </>
  );
}

export function Demographics(): JSX.Element {
  const { api } = useStudy();
  const [imported, setImported] = useState<Imported>();
  const upload = async (file: File): Promise<void> => {
    setImported(undefined);
    setImported(await write<Imported>("PUT", `${api}/demographics`, file));
  };
  return (
    <Card
      title="Prolific's demographics"
      lead="Import Prolific's demographic export to see where its answers differ from those given here. Ours stay in use, and a difference is no reason to withhold pay."
      tools={<Upload label="Import the export" accept=".csv" mebibytes={16} onFile={upload} />}
    >
      {imported && (
        <Fresh>
          <p>
            Read {counted(imported.rows, "row")}, of which {count(imported.matched)} matched people who joined.
          </p>
          {imported.notes.length > 0 && <Bullets items={imported.notes} />}
        </Fresh>
      )}
      <Await of={usePolled<Compared>(`${api}/demographics`)}>{(compared) => <Comparison {...compared} />}</Await>
    </Card>
  );
}
