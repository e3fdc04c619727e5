import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { TextField } from "../../shared/Field";
import { address } from "../route";

const idFrom = (title: string): string =>
  (
    title
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? []
  )
    .join("-")
    .slice(0, 64);

/** The id follows the title until it is typed over. */
export function useNaming(suggested: string): { title: string; id: string; fields: JSX.Element } {
  const [title, setTitle] = useState(suggested);
  const [typed, setTyped] = useState<string>();
  const id = typed ?? idFrom(title);
  const fields = (
    <>
      <TextField label="Title" hint="Participants see this." required value={title} onChange={setTitle} />
      <TextField
        label="Study id"
        hint={`It cannot change later. The link will be ${address(`s/${id || "…"}`)}`}
        required
        value={id}
        onChange={setTyped}
      />
    </>
  );
  return { title, id, fields };
}
