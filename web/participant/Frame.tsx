import type { ComponentChildren, JSX } from "preact";
import { Heading } from "../shared/Heading";
import { useStudy } from "./study";

interface Props {
  progress?: { label: string; done: number; total: number };
  children: ComponentChildren;
}

/** The bar above every screen, with the study's name and how far the person has got. */
export function Frame({ progress, children }: Props): JSX.Element {
  const { study, say } = useStudy();
  return (
    <>
      <header class="masthead">
        <div class="bar">
          <strong>{study.title}</strong>
          <span>{progress?.label}</span>
        </div>
        {progress && <progress aria-label={progress.label} value={progress.done} max={progress.total} />}
      </header>
      {study.practice && <aside class="practice">{say("practice_notice")}</aside>}
      {children}
    </>
  );
}

/** A screen that is only a title and a few words. */
export function Sheet({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <Frame>
      <main class="sheet">
        <Heading key={title}>{title}</Heading>
        {children}
      </main>
    </Frame>
  );
}
