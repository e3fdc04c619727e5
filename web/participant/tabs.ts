// Keeps a browser's tabs in step.
import { useEffect } from "preact/hooks";

const tabs = "BroadcastChannel" in window ? new BroadcastChannel("hustings") : undefined;

export const tellOtherTabs = (): void => tabs?.postMessage("changed");

/** Calls `refresh` when another tab has changed something, and when this one comes back into view. */
export function useCatchUp(refresh: () => Promise<void>): void {
  useEffect(() => {
    const catchUp = (): void => void (document.hidden || refresh());
    tabs?.addEventListener("message", catchUp);
    document.addEventListener("visibilitychange", catchUp);
    return () => {
      tabs?.removeEventListener("message", catchUp);
      document.removeEventListener("visibilitychange", catchUp);
    };
  }, [refresh]);
}
