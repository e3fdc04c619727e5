import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Problem, request } from "./api";
import { TextField } from "./Field";
import { type Session, session } from "./session";

export function CodeField({ value, onChange }: { value: string; onChange: (code: string) => void }): JSX.Element {
  return (
    <TextField
      label="One-time code"
      hint="The six digits that your authenticator app shows now."
      required
      autocomplete="one-time-code"
      inputMode="numeric"
      {...{ value, onChange }}
    />
  );
}

/** Signs in, and shows a field for the code once the server has asked for one. */
export function useSignIn(): { field: JSX.Element | false; signIn: (path: string, body: object) => Promise<void> } {
  const [code, setCode] = useState<string>();
  const signIn = async (path: string, body: object): Promise<void> => {
    try {
      session.set(await request<Session>(path, { method: "POST", body: { ...body, one_time_code: code ?? "" } }));
    } catch (error) {
      if (error instanceof Problem && error.code === "code_needed") setCode("");
      throw error;
    }
  };
  return { field: code !== undefined && <CodeField value={code} onChange={setCode} />, signIn };
}
