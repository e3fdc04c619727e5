import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

/**
 * A screen's title, below any `news` of how the last screen ended. Whichever comes first takes the focus, so that
 * keyboards and screen readers start from the top of each screen.
 */
export function Heading({ news, children }: { news?: string; children: ComponentChildren }): JSX.Element {
  const notice = useRef<HTMLParagraphElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    (notice.current ?? heading.current)?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  return (
    <>
      {news && (
        <p ref={notice} class="notice" tabIndex={-1}>
          {news}
        </p>
      )}
      <h1 ref={heading} tabIndex={-1}>
        {children}
      </h1>
    </>
  );
}
