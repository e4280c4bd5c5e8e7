import type { Project } from "../../src/formats/project.ts";
import type { WordRef } from "../document/word-ref.ts";
import { engines } from "../engine/engine.ts";
import { useAnswer } from "../use-answer.ts";
import { RevisionCards } from "./revision-cards.tsx";

export function Repairs({ project, word }: { project: Project; word: WordRef }) {
  const { value, error, isCurrent } = useAnswer(
    () => engines.searching.call("repairs", project, word),
    [project, word],
    150,
  );
  return (
    <section>
      <h3>Repairs</h3>
      {!isCurrent && <p class="quiet">Looking for repairs…</p>}
      {isCurrent && error && <p class="bad">{error}</p>}
      {isCurrent && value?.length === 0 && (
        <p class="quiet">No one edit brings it nearer. It may be a loan, or have an affix or a slip in it.</p>
      )}
      {isCurrent && value && <RevisionCards project={project} revisions={value} action="the repair" />}
      {isCurrent && value && value.length > 0 && value.every(({ saved, paid }) => saved <= paid) && (
        <p class="quiet">
          No repair saves bits, so the list alone speaks for leaving the word an exception. Take one if you
          know of more words like it.
        </p>
      )}
    </section>
  );
}
