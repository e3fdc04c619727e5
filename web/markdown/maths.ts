// Finds formulae before Markdown can eat their backslashes, in every delimiter that models use.
import type { MarkdownIt, StateBlock, StateCore, StateInline } from "markdown-it";

const LONGEST_FORMULA = 4000;
const DISPLAY = [
  ["$$", "$$"],
  ["\\[", "\\]"],
] as const;
const INLINE = [...DISPLAY, ["\\(", "\\)"], ["$", "$"]] as const;

const hasNotation = (inside: string): boolean => /[\\=^_]/.test(inside);

/**
 * Whether what lies between two single dollar signs is a formula, and not the words between two prices.
 * `before` is the two characters before it, and `after` the one after.
 */
function isFormula(inside: string, before: string, after: string): boolean {
  if (/^[),]|[\n`]|\*\*/.test(inside) || /[\dA-Za-z]$/.test(before) || /[\dA-Za-z]/.test(after)) return false;
  if (/^\s|\s$/.test(inside)) {
    // Some models pad their formulae, as in "$ x + 1 $". So do prices, as in "4 $ + 5 $".
    const padded = /^ [^\s|](.*[^\s|])? $/.test(inside) && !/\d $/.test(before);
    return padded && (hasNotation(inside) || (/\p{L}/u.test(inside) && !/\p{L}{2}/u.test(inside)));
  }
  return !(/^\d/.test(inside) && /\s\p{L}{2}/u.test(inside) && !hasNotation(inside));
}

/** As in "tier $$ or $$$". */
const isBetweenPriceTiers = (inside: string, after: string): boolean =>
  inside.startsWith("$") ||
  after === "$" ||
  (/^[\s,)*]/.test(inside) && /\p{L}{2}/u.test(inside) && !/[\\=^_+(]/.test(inside));

// A bar inside a formula would end its table cell, and push the row's last cell out of the table.
function escapeBarsInTables(state: StateCore): void {
  let fenced = false;
  const protect = (row: string): string =>
    row.replace(/\$([^$\s][^$]*)\$|\\\((.{1,400}?)\\\)/g, (whole, inside: string | undefined, _, at: number) => {
      const formula =
        inside === undefined ||
        (/\p{L}/u.test(inside) && isFormula(inside, row.slice(Math.max(0, at - 2), at), row.charAt(at + whole.length)));
      return formula ? whole.replaceAll("|", "\\|") : whole;
    });
  state.src = state.src.replace(/^ *(```|~~~|\|).*/gm, (line, start: string) => {
    if (start !== "|") fenced = !fenced;
    return start === "|" && !fenced ? protect(line) : line;
  });
}

function inlineRule(state: StateInline, silent: boolean): boolean {
  const pair = INLINE.find(([opening]) => state.src.startsWith(opening, state.pos));
  if (!pair) return false;
  const [opening, closing] = pair;
  const start = state.pos + opening.length;
  const ahead = state.src.slice(start, Math.min(state.posMax, start + LONGEST_FORMULA));
  let length = ahead.indexOf(closing);
  while (opening === "$" && length > 0 && ahead[length - 1] === "\\") length = ahead.indexOf(closing, length + 1);
  if (length <= 0) return false;
  const inside = ahead.slice(0, length);
  const after = ahead.charAt(length + closing.length);
  if (opening === "$" && !isFormula(inside, state.src.slice(Math.max(0, state.pos - 2), state.pos), after))
    return false;
  if (opening === "$$" && isBetweenPriceTiers(inside, after)) return false;
  if (!silent) Object.assign(state.push("maths", "", 0), { content: inside, markup: opening, info: closing });
  state.pos = start + length + closing.length;
  return true;
}

// A formula over several lines, some of which could pass for a list or a heading's underline.
function blockRule(state: StateBlock, first: number, last: number, silent: boolean): boolean {
  const line = (number: number): string => state.getLines(number, number + 1, state.blkIndent, false).trim();
  let text = line(first);
  const pair = DISPLAY.find(([opening]) => text.startsWith(opening));
  if (!pair) return false;
  const [opening, closing] = pair;
  let end = first + 1;
  while (!text.includes(closing, 2) && end < last && text.length < LONGEST_FORMULA) text += `\n${line(end++)}`;
  if (text.indexOf(closing, 2) !== text.length - 2 || text.length <= 4) return false;
  if (silent) return true;
  Object.assign(state.push("maths", "", 0), { content: text.slice(2, -2), markup: opening, info: closing });
  state.line = end;
  return true;
}

/** Adds tokens of the type "maths", with the delimiters in `markup` and `info`. */
export function findMaths(markdown: MarkdownIt): void {
  markdown.core.ruler.before("block", "maths", escapeBarsInTables);
  markdown.inline.ruler.before("escape", "maths", inlineRule);
  markdown.block.ruler.after("fence", "maths", blockRule, { alt: ["paragraph", "list"] });
}

export const isDisplayed = (opening: string): boolean => DISPLAY.some(([known]) => known === opening);
