import type { JSX } from "preact";

interface Props {
  place: string;
  back: (() => void) | false;
  on: (() => void) | false;
}

export function Pager({ place, back, on }: Props): JSX.Element | null {
  if (!back && !on) return null;
  return (
    <div class="tools pager">
      <button type="button" aria-disabled={!back} onClick={back || undefined}>
        Previous page
      </button>
      <span class="hint">{place}</span>
      <button type="button" aria-disabled={!on} onClick={on || undefined}>
        Next page
      </button>
    </div>
  );
}
