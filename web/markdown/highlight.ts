import hljs from "highlight.js/lib/common";

const LONGEST_HIGHLIGHTED = 20_000;

/** HTML for a code block, or "" to leave it plain. The language is never guessed: that is slow. */
export function highlight(code: string, language: string): string {
  if (code.length > LONGEST_HIGHLIGHTED || !hljs.getLanguage(language)) return "";
  return hljs.highlight(code, { language, ignoreIllegals: true }).value;
}
