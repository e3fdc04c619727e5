// Unsaved designs. They outlive the page that edits them, a reload, and the end of a session.
import { root } from "../../shared/api";
import { session } from "../../shared/session";
import { Store, useStore } from "../../shared/store";
import type { Settings } from "./settings";

/** Only the form that was edited last is held. The server turns it into the other. */
export type Text = { file: string } | { settings: Settings };

export interface Draft {
  /** The one that was edited. */
  version: number;
  text: Text;
  population: string | null;
}

const drafts = new Map<string, Store<Draft | undefined>>();

function restore(key: string): Store<Draft | undefined> {
  const draft = new Store<Draft | undefined>(undefined);
  try {
    draft.value = JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    // Storage is blocked, so there is nothing to restore.
  }
  draft.listen(() => {
    try {
      // First, so that a draft too large to store does not leave an older one behind.
      localStorage.removeItem(key);
      if (draft.value) localStorage.setItem(key, JSON.stringify(draft.value));
    } catch {
      // The draft lasts as long as this page, and leaving still warns.
    }
  });
  drafts.set(key, draft);
  return draft;
}

export function useDraft(study: string): Store<Draft | undefined> {
  const account = typeof session.value === "object" ? session.value.name : "";
  const key = `hustings:draft:${root.pathname}:${account}:${study}`;
  const draft = drafts.get(key) ?? restore(key);
  useStore(draft);
  return draft;
}

addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some((draft) => draft.value)) event.preventDefault();
});
