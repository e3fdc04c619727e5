// A table's cell cannot hold a new line, so models write <br> there. It is the only HTML that is not shown as text.
import type { MarkdownIt, StateCore, Token } from "markdown-it";

function splitAtBreaks(state: StateCore, token: Token): Token[] {
  if (token.type !== "text") return [token];
  return token.content.split(/<br ?\/?>/i).flatMap((content, index) => {
    const text = Object.assign(new state.Token("text", "", 0), { content });
    return index === 0 ? [text] : [new state.Token("hardbreak", "br", 0), text];
  });
}

export function breakCells(markdown: MarkdownIt): void {
  // Before escapes are joined to the text around them, so that \<br> stays as it is.
  markdown.core.ruler.before("text_join", "cell_breaks", (state) => {
    for (const [index, token] of state.tokens.entries()) {
      if (token.children && /^t[dh]_open$/.test(state.tokens[index - 1]?.type ?? ""))
        token.children = token.children.flatMap((child) => splitAtBreaks(state, child));
    }
  });
}
