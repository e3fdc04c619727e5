import type { JSX } from "preact";
import { NoSuchPage, Page, Tabs } from "../parts/layout";
import { to } from "../route";
import { Accounts } from "./Accounts";
import { AuditLog } from "./AuditLog";
import { Backups } from "./Backups";
import { Connections } from "./Connections";

const SECTIONS = [
  { name: "accounts", label: "Accounts", View: Accounts },
  { name: "connections", label: "Connections", View: Connections },
  { name: "backups", label: "Backups", View: Backups },
  { name: "audit", label: "Audit log", View: AuditLog },
];

export function Server({ section = "accounts" }: { section?: string }): JSX.Element {
  const View = SECTIONS.find(({ name }) => name === section)?.View;
  if (!View) return <NoSuchPage />;
  const tabs = SECTIONS.map(({ name, label }) => ({ href: to("server", name), label }));
  return (
    <Page title="Server">
      <Tabs label="Server" current={to("server", section)} tabs={tabs} />
      <View />
    </Page>
  );
}
