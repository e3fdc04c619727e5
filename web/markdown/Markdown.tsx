import "katex/dist/katex.min.css";
import "./markdown.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { renderBlocks, type Voice } from "./render";

export function Markdown({ text, voice }: { text: string; voice: Voice }): JSX.Element {
  return useMemo(
    () => (
      <div class="markdown">
        {renderBlocks(text, voice).map((html, index) => (
          <div key={index} dir="auto" dangerouslySetInnerHTML={{ __html: html }} />
        ))}
      </div>
    ),
    [text, voice],
  );
}
