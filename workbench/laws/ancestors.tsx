import type { WordAncestors } from "../../src/derivation/backward/ancestor-finder.ts";
import type { CascadeKey, Project } from "../../src/formats/project.ts";
import { written } from "../../src/reports/wording.ts";
import { type WordRef, wordId } from "../document/word-ref.ts";
import { engines } from "../engine/engine.ts";
import { useAnswer } from "../use-answer.ts";

export const PATTERN_KEY = "{a,b} is one of these sounds, and (a,b) one of them or none.";

export const whyNone = ({ impossible, underivable }: WordAncestors) =>
  underivable.length > 0
    ? `No protoform gives it: by these laws, nothing ends up as ${underivable.join(" or ")}.`
    : impossible
      ? "No protoform gives it by these laws."
      : "No protoform was found.";

/** What a word's reflex could come from, by the laws as they are. */
export function Ancestors({
  project,
  cascade,
  word,
}: {
  project: Project;
  cascade: CascadeKey;
  word: WordRef;
}) {
  const { value, isCurrent } = useAnswer(
    () => engines.thorough.call("ancestorsOfWord", project, cascade, word),
    [project, wordId(word)],
    150,
  );
  // The line keeps its place, so that the fields below do not move while they are typed in.
  if (!value || !isCurrent) return <p class="backwards quiet">Running the laws backwards…</p>;
  if (value.patterns.length === 0) return <p class="backwards">{whyNone(value)}</p>;
  return (
    <p class="backwards" title={PATTERN_KEY}>
      Run backwards, <bdi class="form">{written(value.form)}</bdi> would come from{" "}
      <bdi class="form">{value.patterns.join(" or ")}</bdi>
      {value.morePatterns && " or others"}.
    </p>
  );
}
