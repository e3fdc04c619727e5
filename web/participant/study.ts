import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Study } from "./types";

export const StudyContext = createContext<Study>(undefined as never);

/** One of the study's texts, with its {placeholders} filled. */
export type Say = (key: string, values?: Record<string, string | number>) => string;

export function useStudy(): { study: Study; say: Say } {
  const study = useContext(StudyContext);
  const say: Say = (key, values = {}) =>
    (study.texts[key] ?? "").replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
  return { study, say };
}
