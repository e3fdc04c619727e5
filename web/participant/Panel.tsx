import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

const DOUBLE_TAP_MS = 450;

let tappedAt = Number.NEGATIVE_INFINITY;
addEventListener("pointerup", () => {
  tappedAt = performance.now();
});

export interface PanelProps {
  kind: "judgment" | "judgment prediction" | "report";
  title: string;
  hint: string;
  /** For one that is there from the start, below what has yet to be read. It leaves the focus alone. */
  waits?: boolean;
  onSubmit?: (event: Event) => void;
  children: ComponentChildren;
}

/** A form below the transcript, which stays in view. It takes the focus when it opens. */
export function Panel({ kind, title, hint, waits, onSubmit, children }: PanelProps): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  // It opens under the finger that asked for it, whose second tap must not make a choice.
  const [opening, setOpening] = useState(() => !waits && performance.now() - tappedAt < 2 * DOUBLE_TAP_MS);
  useEffect(() => {
    if (waits) return;
    setTimeout(() => setOpening(false), DOUBLE_TAP_MS);
    heading.current?.focus({ preventScroll: true });
    heading.current?.parentElement?.scrollIntoView();
  }, []);
  return (
    <form
      class={`${kind} panel card`}
      data-opening={opening}
      onClickCapture={(event) => opening && event.detail > 1 && event.preventDefault()}
      onSubmit={onSubmit}
    >
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      <p class="hint">{hint}</p>
      {children}
    </form>
  );
}
