// Fields that each edit one key of the study file. An empty one leaves the key out, and shows its default.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Labelled, TextField } from "../../../shared/Field";
import { printNumber } from "../../numbers";
import { Check, linesOf, NumberField, type Option, Select } from "../../parts/fields";
import { useEditing } from "../editing";
import { at, listAt, same } from "../settings";

export interface Bound extends Labelled {
  path: string;
  /** What leaving it empty means, where there is no default to show. */
  placeholder?: string;
}

interface Binding {
  value: unknown;
  fallback: unknown;
  problem?: string;
  set: (value: unknown) => void;
}

export function useSetting(path: string): Binding {
  const { settings, valid, check, change } = useEditing();
  // The server counts a list's entries from 1, as in models[1].name.
  const named = path.replace(/\.(\d+)/g, (_, index) => `[${Number(index) + 1}]`);
  const complaint = check?.problem?.message.split(`: ${named} `)[1];
  return {
    value: at(settings, path),
    fallback: at(valid.settings, path) === undefined ? at(valid.effective, path) : undefined,
    problem: complaint && `This ${complaint.replace(", without quotes", "")}.`,
    set: (value) => change({ [path]: value }),
  };
}

export function TextSetting({ path, placeholder, ...rest }: Bound & { rows?: number; list?: string }): JSX.Element {
  const { value, fallback, problem, set } = useSetting(path);
  return (
    <TextField
      {...rest}
      problem={problem}
      placeholder={placeholder ?? String(fallback ?? "")}
      value={String(value ?? "")}
      onChange={(text) => set(text || undefined)}
    />
  );
}

export function NumberSetting({ path, placeholder, ...rest }: Bound & { scale?: number }): JSX.Element {
  const { value, fallback, problem, set } = useSetting(path);
  const shown = placeholder ?? printNumber(fallback, rest.scale);
  return <NumberField {...rest} problem={problem} placeholder={shown} value={value} onChange={set} />;
}

interface ChoiceProps extends Bound {
  options: Option[];
  /** What each option means. */
  hints?: Record<string, string>;
  onChange?: (value: string) => void;
}

export function ChoiceSetting({ path, placeholder, hints, onChange, ...rest }: ChoiceProps): JSX.Element {
  const { value, fallback, problem, set } = useSetting(path);
  const chosen = String(value ?? fallback ?? rest.options[0]?.[0]);
  return <Select hint={hints?.[chosen]} {...rest} problem={problem} value={chosen} onChange={onChange ?? set} />;
}

export function SwitchSetting({ path, label }: Bound): JSX.Element {
  const { value, fallback, set } = useSetting(path);
  return <Check label={label} checked={(value ?? fallback) === true} onChange={set} />;
}

export function ListSetting({ path, ...rest }: Bound): JSX.Element {
  const { problem, set } = useSetting(path);
  const list = listAt(useEditing().settings, path);
  // A new, empty line is not yet an entry, and has to stay in the box.
  const [typed, setTyped] = useState("");
  const type = (text: string): void => {
    setTyped(text);
    set(linesOf(text).length > 0 ? linesOf(text) : undefined);
  };
  const shown = same(linesOf(typed), list) ? typed : list.join("\n");
  return <TextField {...rest} rows={4} problem={problem} value={shown} onChange={type} />;
}
