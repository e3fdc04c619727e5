// Signing in with the admin token, and keeping a page's figures fresh.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isProblem, type Options, request } from "./api";
import { Heading } from "./Heading";

const TOKEN_KEY = "hustings:admin";
const POLL_MS = 2000;

// A link may carry the token after #, which no server or proxy sees. It should not stay in the address bar.
function takeTokenFromLink(): boolean {
  if (!location.hash.startsWith("#token=")) return false;
  sessionStorage.setItem(TOKEN_KEY, decodeURIComponent(location.hash.slice("#token=".length)));
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}
takeTokenFromLink();
addEventListener("hashchange", () => takeTokenFromLink() && location.reload());

export function asAdmin<Answer>(path: string, options: Options = {}): Promise<Answer> {
  const token = sessionStorage.getItem(TOKEN_KEY);
  return request(path, { ...options, headers: token ? { Authorization: `Bearer ${token}` } : {} });
}

export interface Polled<Answer> {
  /** Only ever the answer for the path now asked for. */
  answer?: Answer;
  error?: unknown;
  refresh: () => void;
}

export function usePolled<Answer>(path: string, everyMs = POLL_MS): Polled<Answer> {
  const [latest, setLatest] = useState<{ path?: string; answer?: Answer; error?: unknown }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let wanted = true;
    let timer = 0;
    const poll = async (): Promise<void> => {
      try {
        const answer = await asAdmin<Answer>(path);
        if (wanted) setLatest({ path, answer });
      } catch (error) {
        if (wanted) setLatest((before) => ({ ...before, error }));
        if (isProblem(error, 401) || isProblem(error, 404)) return;
      }
      if (wanted) timer = window.setTimeout(poll, document.hidden ? 10 * everyMs : everyMs);
    };
    void poll();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, everyMs, round]);
  const answer = latest.path === path ? latest.answer : undefined;
  return { answer, error: latest.error, refresh: () => setRound((count) => count + 1) };
}

export function SignIn({ reason }: { reason: string }): JSX.Element {
  const [token, setToken] = useState("");
  const signIn = (event: Event): void => {
    event.preventDefault();
    sessionStorage.setItem(TOKEN_KEY, token.trim());
    location.reload();
  };
  return (
    <main class="sheet">
      <Heading>Sign in</Heading>
      <p>{reason}</p>
      {sessionStorage.getItem(TOKEN_KEY) && (
        <p class="notice warning" role="alert">
          That token was not accepted.
        </p>
      )}
      <form onSubmit={signIn}>
        <label class="field">
          Admin token
          <input
            type="password"
            required
            pattern="[ -~]+"
            value={token}
            onInput={(event) => setToken(event.currentTarget.value)}
          />
        </label>
        <p class="hint">
          This is the value of HUSTINGS_ADMIN_TOKEN, or the token that the server printed when it started.
        </p>
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
    </main>
  );
}
