import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Props {
  kind: "judgment" | "report";
  title: string;
  hint: string;
  onSubmit?: (event: Event) => void;
  children: ComponentChildren;
}

/** A form below the transcript, which stays in view. It takes the focus when it opens. */
export function Panel({ kind, title, hint, onSubmit, children }: Props): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.parentElement?.scrollIntoView();
  }, []);
  return (
    <form class={`${kind} panel card`} onSubmit={onSubmit}>
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      <p class="hint">{hint}</p>
      {children}
    </form>
  );
}
