import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Form } from "../../shared/action";
import { csv } from "../../shared/csv";
import { TextField } from "../../shared/Field";
import { usePolled } from "../../shared/polling";
import { write } from "../../shared/session";
import { counted } from "../../shared/summary";
import { Table } from "../../shared/Table";
import { spelled, when } from "../format";
import type { Typed } from "../numbers";
import { Ask } from "../parts/buttons";
import { linesOf, NumberField, Select } from "../parts/fields";
import { Copy, Download } from "../parts/files";
import { Await, Card, Fresh } from "../parts/layout";
import { PersonLink } from "../review/person";
import { address } from "../route";
import { type Run, useStudy } from "../study";

interface Invitation {
  id: number;
  run: Run;
  label: string;
  created_at: string;
  participant: string | null;
}

interface Made {
  label: string;
  link: string;
}

export async function invite(study: string, body: object): Promise<Made[]> {
  type Answer = { invitations: { label: string; code: string }[] };
  const { invitations } = await write<Answer>("POST", `admin/studies/${study}/invitations`, body);
  return invitations.map(({ label, code }) => ({ label, link: address(`s/${study}?invitation=${code}`) }));
}

function NewLinks({ made }: { made: Made[] }): JSX.Element {
  const { study } = useStudy();
  const text = made.map(({ label, link }) => (label ? `${label}\t${link}` : link)).join("\n");
  const table = (): string => csv([["label", "link"], ...made.map(({ label, link }) => [label, link])]);
  return (
    <Fresh>
      <p>
        <strong>{counted(made.length, "link")} made.</strong> They are shown only now, so copy or download them.
      </p>
      <textarea class="code" aria-label="New invitation links" readOnly wrap="off" rows={4} value={text} />
      <div class="tools">
        <Copy what="invitation links" text={text} />
        <Download label="Download the links" name={`${study.id}-invitations.csv`} content={table} />
      </div>
    </Fresh>
  );
}

function Maker(): JSX.Element {
  const { study } = useStudy();
  const [count, setCount] = useState<Typed>();
  const [labels, setLabels] = useState("");
  const [run, setRun] = useState<Run>("main");
  // Earlier batches stay, since their links cannot be shown again.
  const [made, setMade] = useState<Made[]>([]);
  const make = async (): Promise<void> => {
    const named = linesOf(labels);
    setMade([...(await invite(study.id, { run, ...(named.length > 0 ? { labels: named } : { count }) })), ...made]);
    setLabels("");
  };
  return (
    <details open={study.entry === "invitation"}>
      <summary>New invitations</summary>
      <Form submit="Make invitations" onSubmit={make}>
        <div class="fields">
          <NumberField label="How many" placeholder="1" value={count} onChange={setCount} />
          <TextField
            label="Or labels, one a line"
            hint="One link for each. A label names its person on pay lists."
            rows={2}
            value={labels}
            onChange={setLabels}
          />
          <Select<Run>
            label="For"
            value={run}
            onChange={setRun}
            options={[
              ["main", "The main run"],
              ["pilot", "A pilot, outside the results"],
            ]}
          />
        </div>
      </Form>
      {made.length > 0 && <NewLinks key={made.length} made={made} />}
    </details>
  );
}

export function Invitations(): JSX.Element {
  const { study, api } = useStudy();
  const unlisted =
    study.entry === "prolific" || study.entry === "platform" ? " They are not on the platform's pay lists." : "";
  const row = ({ id, run, label, created_at, participant }: Invitation): (string | JSX.Element)[] => {
    const name = label || `Invitation ${id}`;
    const revoke = (
      <div key={id} class="tools">
        Unused
        <Ask
          label="Revoke"
          about={name}
          title={`Revoke ${name}?`}
          confirm="Revoke"
          run={() => write("DELETE", `${api}/invitations/${id}`)}
          done="Revoked."
        >
          <p>Its link will stop working.</p>
        </Ask>
      </div>
    );
    return [name, spelled(run), when(created_at), participant ? <PersonLink id={participant} /> : revoke];
  };
  return (
    <Card title="Invitations" lead={`Single-use links, for people whom you recruit yourself.${unlisted}`}>
      <Maker />
      <Await of={usePolled<{ invitations: Invitation[] }>(`${api}/invitations`)}>
        {({ invitations }) =>
          invitations.length > 0 && (
            <Table
              label="Invitations made"
              limit={10}
              columns={["Label", "Run", "Made", "Used by"]}
              words={[1, 2, 3]}
              rows={invitations.map(row)}
            />
          )
        }
      </Await>
    </Card>
  );
}
