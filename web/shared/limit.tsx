import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { count } from "./summary";

/** Gives the items to show, and the button behind which any beyond the limit wait. `label` says what they are. */
export function useLimit<Item>(items: Item[], limit: number, label: string): [Item[], JSX.Element | false] {
  const [whole, setWhole] = useState(false);
  const button = items.length > limit && (
    <button type="button" class="more" onClick={() => setWhole(!whole)}>
      {whole ? `Show the first ${limit}` : `Show all ${count(items.length)}`}
      <span class="unseen">: {label}</span>
    </button>
  );
  return [whole ? items : items.slice(0, limit), button];
}
