// Requests to the JSON routes of docs/api.md.

/** The server's root, wherever a proxy has mounted it. Scripts are served from its assets/ folder. */
export const root = new URL("../", import.meta.url);

/** A refusal by the server, with its stable code. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
  ) {
    super(detail);
  }
}

export interface Options {
  method?: "POST" | "PUT" | "DELETE";
  /** Sent as JSON, unless it is a file. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

const TIME_LIMIT_MS = 30_000;

export async function open(path: string, { body, headers, ...rest }: Options = {}): Promise<Response> {
  const response = await fetch(new URL(`api/v1/${path}`, root), {
    ...rest,
    // Otherwise a second tab's stream waits behind the first's, in case the cache could serve both.
    cache: "no-store",
    headers: { "Content-Type": "application/json", ...headers },
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
  if (response.ok) return response;
  // A proxy's own error page is not JSON.
  const problem = await response.json().catch(() => ({}));
  throw new Problem(response.status, problem.code ?? "", problem.detail ?? response.statusText);
}

export async function request<Answer>(path: string, options: Options = {}, limitMs = TIME_LIMIT_MS): Promise<Answer> {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), limitMs);
  try {
    return await (await open(path, { ...options, signal: limit.signal })).json();
  } finally {
    clearTimeout(timer);
  }
}

export function isProblem(error: unknown, status: number): error is Problem {
  return error instanceof Problem && error.status === status;
}

/** The id in an address of the form ROOT/s/STUDY. */
export function studyInAddress(): string {
  return location.pathname.slice(root.pathname.length).split("/")[1] ?? "";
}
