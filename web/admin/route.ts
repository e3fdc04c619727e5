// Pages are named after #, so that each has a link wherever a proxy mounts the server.
import { root } from "../shared/api";
import { session } from "../shared/session";
import { Store } from "../shared/store";

export interface SetupLink {
  code: string;
  /** Null for the first admin, who chooses one. */
  name: string | null;
}

export const route = new Store<string[]>([]);
export const setupLink = new Store<SetupLink | undefined>(undefined);

export const to = (...parts: (string | number)[]): string => `#/${parts.map(encodeURIComponent).join("/")}`;

/** A full address on this server, to hand to someone. */
export function address(path: string): string {
  // The admin may have come by a tunnel or an internal name, which others cannot use.
  const base = (typeof session.value === "object" && session.value.public_url) || root.href;
  return `${base.replace(/\/+$/, "")}/${path.replace(/^\//, "")}`;
}

function follow(): void {
  const fields = new URLSearchParams(location.hash.slice(1));
  const code = fields.get("setup");
  if (code !== null) {
    // The code is a secret, and should not stay in the address bar.
    history.replaceState(null, "", location.pathname);
    setupLink.set({ code, name: fields.get("name") });
  }
  route.set(location.hash.split("/").slice(1).filter(Boolean));
}
follow();
addEventListener("hashchange", follow);
