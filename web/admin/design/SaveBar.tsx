import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Failure, Mistake } from "../../shared/action";
import { TextField } from "../../shared/Field";
import { counted } from "../../shared/summary";
import { Action, Ask } from "../parts/buttons";
import { Bullets, Warnings } from "../parts/layout";
import { useStudy } from "../study";
import { useEditing } from "./editing";
import { Changes } from "./History";

function Amend(): JSX.Element {
  const { check, saved, save } = useEditing();
  const [reason, setReason] = useState("");
  const amend = (): Promise<void> => {
    if (!check) throw new Mistake("Wait until the changes are shown, and read them first.");
    return save(reason);
  };
  return (
    <Ask label="Save" look="primary" title="Amend the protocol" confirm="Save amendment" run={amend}>
      <p>The study has been opened, so this is logged as an amendment. It applies from now on.</p>
      {!check && <p class="hint">Finding the changes…</p>}
      {check?.problem && <Bullets items={[check.problem.message]} />}
      {check?.design && (
        <>
          <Changes changes={check.changes} />
          <Warnings
            title="New warnings"
            items={check.design.warnings.filter((each) => !saved.warnings.includes(each))}
          />
        </>
      )}
      <TextField label="Reason for the amendment" required rows={2} value={reason} onChange={setReason} />
    </Ask>
  );
}

function State(): JSX.Element {
  const { saved, draft, check, warnings } = useEditing();
  const warned = warnings.length > 0 && ` ${counted(warnings.length, "warning")} below.`;
  if (!draft) return <>Saved as version {saved.version}.</>;
  if (check?.problem) return <span class="wrong">{check.problem.message}</span>;
  if (draft.version !== saved.version)
    return (
      <span class="wrong">
        Version {saved.version} was saved while you were editing version {draft.version}. Download your study file if
        you want to keep it, then discard your changes and make them again.
      </span>
    );
  return (
    <>
      <strong>Unsaved changes.</strong> {check ? warned || "No problems found." : "Checking…"}
    </>
  );
}

export function SaveBar({ onShowLine }: { onShowLine: (line: number) => void }): JSX.Element {
  const { study } = useStudy();
  const { draft, check, checkError, save, discard } = useEditing();
  const line = check?.problem?.line;
  return (
    <div class={draft ? "save-bar title unsaved" : "save-bar title"}>
      <p role="status">
        <State />
      </p>
      {draft && (
        <div class="tools">
          {line && (
            <button type="button" onClick={() => onShowLine(line)}>
              Go to line {line}
            </button>
          )}
          <Ask label="Discard" title="Discard your changes?" confirm="Discard changes" run={discard}>
            <p>The design goes back to its saved version. This cannot be undone.</p>
          </Ask>
          {study.frozen_version === null ? <Action label="Save" look="primary" run={() => save()} /> : <Amend />}
        </div>
      )}
      <Failure error={checkError} />
    </div>
  );
}
