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

interface CountedProps {
  offset: number;
  size: number;
  total: number;
  onTurn: (offset: number) => void;
}

/** For a list whose length is known. */
export function CountedPager({ offset, size, total, onTurn }: CountedProps): JSX.Element {
  return (
    <Pager
      place={`Page ${offset / size + 1} of ${Math.ceil(total / size)}`}
      back={offset > 0 && (() => onTurn(offset - size))}
      on={offset + size < total && (() => onTurn(offset + size))}
    />
  );
}
