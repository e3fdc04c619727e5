import "./review.css";
import type { JSX } from "preact";
import { NoSuchPage, Page, Tabs } from "../parts/layout";
import { useStudy } from "../study";
import { PeopleList } from "./PeopleList";
import { PersonPage } from "./PersonPage";
import { Removals } from "./Removals";
import { Reports } from "./Reports";

const SECTIONS = [
  { name: "queue", label: "Queue", view: <PeopleList key="queue" filter="queue" /> },
  { name: "people", label: "Everyone", view: <PeopleList key="all" filter="all" /> },
  { name: "left-out", label: "Left out", view: <PeopleList key="left_out" filter="left_out" /> },
  { name: "removals", label: "Removals by group", view: <Removals /> },
  { name: "reports", label: "Reports", view: <Reports /> },
];

export function Review({ path: [section = "queue", person] }: { path: string[] }): JSX.Element {
  const { page } = useStudy();
  if (section === "people" && person) return <PersonPage key={person} id={person} />;
  const view = SECTIONS.find(({ name }) => name === section)?.view;
  if (!view) return <NoSuchPage />;
  const tabs = SECTIONS.map(({ name, label }) => ({ href: page("review", name), label }));
  return (
    <Page title="Review">
      <Tabs label="Review" current={page("review", section)} tabs={tabs} />
      {view}
    </Page>
  );
}
