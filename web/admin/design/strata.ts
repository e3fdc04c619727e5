import { listAt } from "./settings";
import type { Design } from "./types";

/** Each level, then the study's named strata. */
export const strataOf = ({ preview, effective }: Design): string[] => [
  ...new Set([
    ...preview.attributes.flatMap(({ name, levels }) => levels.map(({ level }) => `${name}=${level}`)),
    ...listAt(effective, "fit.strata").map(String),
  ]),
];
