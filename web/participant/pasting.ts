// Follows which characters of a draft were pasted, so that those deleted again are not counted.

export interface MarkedText {
  text: string;
  /** For each UTF-16 unit of the text, 1 if it was pasted and 0 if not. */
  marks: string;
}

export interface Edit {
  /** The box's text and caret afterwards. */
  text: string;
  caret: number;
  /** For a paste or a drop, what it put in: empty if the browser does not say. */
  pasted?: string;
}

export const typed = (text: string): MarkedText => ({ text, marks: "0".repeat(text.length) });

export const slice = ({ text, marks }: MarkedText, start: number, end: number): MarkedText => ({
  text: text.slice(start, end),
  marks: marks.slice(start, end),
});

/** The marks for pasted text. What was taken from one of the `sources` is marked as it is there. */
function marksFor(text: string, sources: MarkedText[]): string {
  // Selecting and pasting often add space at the ends.
  const core = text.trim();
  for (const source of sources) {
    const start = source.text.indexOf(core);
    if (start < 0) continue;
    const lead = "0".repeat(text.indexOf(core));
    return (lead + source.marks.slice(start, start + core.length)).padEnd(text.length, "0");
  }
  return "1".repeat(text.length);
}

export function applyEdit(before: MarkedText, { text, caret, pasted }: Edit, sources: MarkedText[]): MarkedText {
  // What is new ends at the caret, which settles where it lies when it resembles its neighbours.
  const old = before.text;
  let tail = 0;
  while (tail < Math.min(old.length, text.length - caret) && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const latestStart = Math.min(old.length - tail, caret - (pasted?.replaceAll("\r\n", "\n").length ?? 0));
  let head = 0;
  while (head < latestStart && old[head] === text[head]) head++;
  const added = text.slice(head, text.length - tail);
  const marks = pasted === undefined ? typed(added).marks : marksFor(added, sources);
  return { text, marks: before.marks.slice(0, head) + marks + before.marks.slice(old.length - tail) };
}

/** In characters, as the server counts them. */
export function countPasted({ text, marks }: MarkedText): number {
  return [...text.replace(/[\s\S]/g, (unit, index) => (marks[index] === "1" ? unit : ""))].length;
}
