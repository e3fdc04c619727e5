import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { useStudy } from "./study";

/** A code or link, and the button that copies it. */
export function Copyable({ text, label, primary }: { text: string; label: string; primary: boolean }): JSX.Element {
  const { say } = useStudy();
  const [copied, setCopied] = useState(false);
  const shown = useRef<HTMLElement>(null);
  // Without TLS there is no clipboard; the text is then left selected, ready for the person to copy.
  const copy = (): void => {
    if (shown.current) getSelection()?.selectAllChildren(shown.current);
    navigator.clipboard?.writeText(text).then(
      () => setCopied(true),
      () => {},
    );
  };
  return (
    <>
      <code ref={shown} dir="ltr" translate={false}>
        {text}
      </code>
      <button type="button" class={primary ? "primary" : undefined} aria-live="polite" onClick={copy}>
        {copied ? say("copied") : label}
      </button>
    </>
  );
}
