import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Download, Upload } from "../parts/files";
import { Card } from "../parts/layout";
import { useStudy } from "../study";
import { Defaults } from "./Defaults";
import { useEditing } from "./editing";
import { Preview } from "./Preview";

export function DownloadFile({ file }: { file: string }): JSX.Element {
  return <Download label="Download the file" name={`${useStudy().study.id}.toml`} content={() => file} />;
}

function select(box: HTMLTextAreaElement, line: number): void {
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  box.scrollTop = line * Number.parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2;
}

interface Props {
  jump?: { line: number };
  onJumped: () => void;
}

export function FileEditor({ jump, onJumped }: Props): JSX.Element {
  const { file, edit, check, valid } = useEditing();
  const box = useRef<HTMLTextAreaElement>(null);
  const gutter = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!jump || !box.current) return;
    select(box.current, jump.line);
    onJumped();
  }, [jump, onJumped]);
  const tools = (
    <>
      <Upload
        label="Upload a file"
        accept=".toml"
        mebibytes={1}
        onFile={async (it) => edit({ file: await it.text() })}
      />
      {file !== undefined && <DownloadFile file={file} />}
    </>
  );
  const numbers = (file ?? "").split("\n").map((_, index) => `${index + 1}\n`);
  const wrong = check?.problem?.line ?? numbers.length + 1;
  return (
    <>
      <div class="halves">
        <Card title="Study file" tools={tools}>
          <div class="editor code">
            <div ref={gutter} aria-hidden="true">
              {numbers.slice(0, wrong - 1).join("")}
              <mark>{numbers[wrong - 1]}</mark>
              {numbers.slice(wrong).join("")}
            </div>
            <textarea
              ref={box}
              aria-label="Study file text"
              aria-invalid={!!check?.problem}
              wrap="off"
              spellcheck={false}
              autocapitalize="off"
              readOnly={file === undefined}
              placeholder={file === undefined ? "Writing the file from the forms…" : ""}
              value={file ?? ""}
              onInput={(event) => edit({ file: event.currentTarget.value })}
              onScroll={(event) => gutter.current?.scrollTo(0, event.currentTarget.scrollTop)}
            />
          </div>
          <p class="hint">
            The forms and this file are one design. The file also holds what the forms do not show. Anything that it
            leaves out takes its default.
          </p>
        </Card>
        <Preview design={valid} stale={!!check?.problem} />
      </div>
      <Defaults />
    </>
  );
}
