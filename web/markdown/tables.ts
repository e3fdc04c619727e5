// Tables as models write them: with bars inside cells, and with <br> for a new line.
import type { MarkdownIt, StateCore, Token } from "markdown-it";
import { isFormula } from "./maths";

function protectBars(row: string): string {
  return row.replace(
    /`[^`]+`|\$([^$\s][^$]*)\$|\\\(.{1,400}?\\\)/g,
    (whole, inside: string | undefined, at: number) => {
      if (whole.startsWith("`")) return whole.replace(/\\?\|/g, "\\|");
      const formula =
        inside === undefined ||
        (/\p{L}/u.test(inside) && isFormula(inside, row.slice(Math.max(0, at - 2), at), row.charAt(at + whole.length)));
      return formula ? whole.replaceAll("|", "\\|") : whole;
    },
  );
}

// A bar inside code or a formula would end its cell. A trial parse tells which lines are tables' and must be changed.
function escapeBars(state: StateCore): void {
  if (!state.src.includes("|")) return;
  const lines = state.src.split("\n");
  const escaped = lines.map(protectBars);
  if (escaped.join("\n") === state.src) return;
  const trial: Token[] = [];
  state.md.block.parse(escaped.join("\n"), state.md, {}, trial);
  for (const { type, map } of trial) if (type === "tr_open" && map) lines[map[0]] = escaped[map[0]] ?? "";
  state.src = lines.join("\n");
}

// Markdown drops the cells that a row has beyond its header's. They join the last one.
function keepSurplusCells(state: StateCore): void {
  const lines = state.src.split("\n");
  let row = "";
  let cells: Token[] = [];
  for (const token of state.tokens) {
    if (token.type === "tr_open") [row, cells] = [lines[token.map?.[0] ?? -1] ?? "", []];
    if (token.type === "inline") cells.push(token);
    const last = cells.at(-1);
    if (token.type !== "tr_close" || !last || !row) continue;
    const written = row
      .replaceAll("\\|", "\0")
      .replace(/^[\s>]*(?:(?:[-*+]|\d+[.)]) +(?=\|))?\|?/, "")
      .trimEnd()
      .replace(/\|$/, "")
      .split("|");
    const surplus = written.slice(cells.length).join("|").replaceAll("\0", "|").trim();
    if (surplus) last.content += ` | ${surplus}`;
  }
}

// It is the only HTML that is not shown as text.
function splitAtBreaks(state: StateCore, token: Token): Token[] {
  if (token.type !== "text") return [token];
  return token.content.split(/<br ?\/?>/i).flatMap((content, index) => {
    const text = Object.assign(new state.Token("text", "", 0), { content });
    return index === 0 ? [text] : [new state.Token("hardbreak", "br", 0), text];
  });
}

export function mendTables(markdown: MarkdownIt): void {
  markdown.core.ruler.before("block", "bars", escapeBars);
  markdown.core.ruler.after("block", "surplus_cells", keepSurplusCells);
  // Before escapes are joined to the text around them, so that \<br> stays as it is.
  markdown.core.ruler.before("text_join", "cell_breaks", (state) => {
    for (const [index, token] of state.tokens.entries()) {
      if (token.children && /^t[dh]_open$/.test(state.tokens[index - 1]?.type ?? ""))
        token.children = token.children.flatMap((child) => splitAtBreaks(state, child));
    }
  });
}
