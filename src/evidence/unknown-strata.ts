import { linesNamed } from "../formats/notices.ts";
import { groupBy } from "../grouping.ts";
import { unknownStratum } from "../rules/entering.ts";
import { INHERITED, stratumNamed } from "../rules/stratum.ts";
import type { Evidence, WordEvidence } from "./evidence.ts";

/** Names the layers of the list that the laws lack. A single one whose words they derive is the inherited layer's name. */
export function strataNotices({ words, strata }: Pick<Evidence, "words" | "strata">): string[] {
  const unknown = groupBy(
    words.filter(({ givenStratum: name }) => name && name !== INHERITED && !stratumNamed(strata, name)),
    ({ givenStratum }) => givenStratum!,
  );
  return [...unknown].flatMap(([name, own]) => {
    const isDerived = (word: WordEvidence) => !word.exception;
    const shareIn = (some: readonly WordEvidence[]) => some.filter(isDerived).length / some.length;
    const others = words.filter((word) => !word.stratum && !word.aside && word.givenStratum !== name);
    // Real lists are far from regular, so its words need only do as well as the rest.
    const isInherited = shareIn(own) > 1 / 2 || (shareIn(own) > 0 && !(shareIn(own) < shareIn(others)));
    return unknown.size === 1 && isInherited
      ? []
      : `${unknownStratum(name)}: ${linesNamed(own.flatMap(({ line }) => line ?? []))}.`;
  });
}
