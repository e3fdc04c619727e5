import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";

/**
 * Gives the dialog while it is open, and a way to open it. A browser tells of a closing up to a frame late, by when
 * the person may have opened it again. So each opening is a dialog of its own, which can close only itself.
 */
export function useDialog(draw: (onClose: () => void) => JSX.Element): [JSX.Element | undefined, () => void] {
  const [opening, setOpening] = useState<symbol>();
  const onClose = (): void => setOpening((latest) => (latest === opening ? undefined : latest));
  return [opening && <Fragment key={opening}>{draw(onClose)}</Fragment>, () => setOpening(Symbol())];
}
