import type { JSX } from "preact";
import { write } from "../../shared/session";
import { count, counted } from "../../shared/summary";
import { Table } from "../../shared/Table";
import { money } from "../format";
import { Ask } from "../parts/buttons";
import { Card } from "../parts/layout";
import { PersonLink } from "../review/person";
import { useStudy } from "../study";
import type { Kind, PayList, Reconciliation } from "./types";

export function withFees(people: number, amount: number, { currency, fee_percent }: Reconciliation): string {
  const fees = (amount * fee_percent) / 100;
  const [net, fee, total] = [amount, fees, amount + fees].map((value) => money(value, currency));
  const inAll = fees > 0 ? `, and about ${fee} in fees, making ${total}` : "";
  return `${counted(people, "person", "people")}: ${net}${inAll}.`;
}

const WORDS = {
  approve: { title: "To approve", empty: "Nobody is waiting to be approved." },
  bonus: { title: "Bonuses", empty: "No bonus is due." },
};

export function Due({ kind, due }: { kind: Kind; due: Reconciliation }): JSX.Element {
  const { api, page } = useStudy();
  const lines = due[kind];
  const { title, empty } = WORDS[kind];
  if (lines.length === 0) return <Card title={title} lead={empty} />;
  const { people, amount } = due.totals[kind];
  const total = withFees(people, amount, due);
  const make = async (): Promise<void> => {
    const { id } = await write<PayList>("POST", `${api}/pay-lists`, { kind });
    location.hash = page("pay", "lists", id);
  };
  const button = (
    <Ask
      label={`Make the ${kind} list`}
      look="primary"
      title={`Make the ${kind} list?`}
      confirm="Make the list"
      run={make}
    >
      <p>{total}</p>
      <p>
        The list is recorded, so that no later one repeats it. It holds whoever is due at that moment, which may be a
        few more. Nobody is paid until you use it.
      </p>
    </Ask>
  );
  return (
    <Card title={title} lead={total} tools={button}>
      <Table
        label={`Due on the ${kind} list`}
        limit={5}
        columns={["Person", "Recruitment id", "Amount"]}
        words={[1]}
        rows={lines.map((line) => [
          <PersonLink key="person" id={line.participant} />,
          line.recruitment_id,
          money(line.amount, due.currency),
        ])}
      />
      {people > lines.length && <p class="hint">Only {count(lines.length)} can be shown. The list will have all.</p>}
    </Card>
  );
}
