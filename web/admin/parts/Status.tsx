import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Store, useStore } from "../../shared/store";

const SHOWN_MS = 5000;
const latest = new Store({ text: "" });

/** Says for a moment that something worked, to screen readers too. */
export const announce = (text: string): void => latest.set({ text });

export function Status(): JSX.Element {
  const message = useStore(latest);
  useEffect(() => {
    const timer = message.text ? window.setTimeout(() => announce(""), SHOWN_MS) : 0;
    return () => clearTimeout(timer);
  }, [message]);
  return (
    <div class="status" role="status">
      {message.text && <p>{message.text}</p>}
    </div>
  );
}
