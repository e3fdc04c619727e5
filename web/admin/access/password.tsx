import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Mistake } from "../../shared/action";
import { TextField } from "../../shared/Field";

interface NewPassword {
  fields: JSX.Element;
  /** Throws unless both fields agree. */
  chosen: () => string;
  clear: () => void;
}

export function useNewPassword(): NewPassword {
  const [password, setPassword] = useState("");
  const [again, setAgain] = useState("");
  const secret = { type: "password", autocomplete: "new-password", required: true } as const;
  return {
    fields: (
      <>
        <TextField
          {...secret}
          label="New password"
          hint="At least 12 characters. A few unrelated words work well."
          value={password}
          onChange={setPassword}
        />
        <TextField {...secret} label="Repeat it" value={again} onChange={setAgain} />
      </>
    ),
    chosen() {
      if (password !== again) throw new Mistake("The two passwords differ.");
      return password;
    },
    clear() {
      setPassword("");
      setAgain("");
    },
  };
}
