import { Derivations } from "../../src/evidence/derivations.ts";
import { scoreIn } from "../../src/evidence/evidence.ts";
import { explanationOf } from "../../src/evidence/explanation.ts";
import type { FullEvidence } from "../../src/evidence/full-evidence.ts";
import { fullEvidenceFor } from "../../src/evidence/full-evidence.ts";
import { derivationsByLayer } from "../../src/evidence/strata.ts";
import type { CascadeKey, Project } from "../../src/formats/project.ts";
import { cascadeId, gradesIn } from "../../src/formats/project.ts";
import { starred, written } from "../../src/reports/wording.ts";
import type { LawFault } from "../../src/rules/law-text.ts";
import { stratumNamed } from "../../src/rules/stratum.ts";
import type { WordRef } from "../document/word-ref.ts";
import { wordId } from "../document/word-ref.ts";
import type { DerivedList } from "./lists.ts";
import { lawsIn, listsUnder } from "./lists.ts";

export interface WordLink {
  readonly word: WordRef;
  readonly label: string;
}

export interface ListScore {
  readonly daughter?: string;
  readonly words: number;
  readonly derived: number;
  readonly reward: number;
  /** The words that the laws derive now and did not before the edit, and the reverse. */
  readonly mended: readonly WordLink[];
  readonly broken: readonly WordLink[];
}

export interface Score {
  readonly faults: readonly LawFault[];
  readonly lists: readonly ListScore[];
}

const derivationsOf = ({ rules, pairs, reading, strata }: DerivedList) =>
  derivationsByLayer(rules, pairs, reading, strata);

/** One word of a list. Which layer it is in depends on the whole list, but with no layers the rest need not be derived. */
export function derivationOf(list: DerivedList, at: number) {
  if (list.strata?.length) {
    const derivations = derivationsOf(list);
    return { derivations, row: derivations.rows[at]! };
  }
  const derivations = new Derivations(list.rules, [list.pairs[at]!], list.reading);
  return { derivations, row: derivations.rows[0]! };
}

/** The quick answer to a keystroke. The laws `before` are run on the words as they are now, so that only an edit of the laws mends or breaks any. */
export function score(
  project: Project,
  key: CascadeKey,
  before: Pick<Project, "cascades" | "affixes">,
): Score {
  const earlier = listsUnder({ ...project, cascades: before.cascades, affixes: before.affixes }, key);
  const lists = listsUnder(project, key).map((list, at): ListScore => {
    const [now, then] = [derivationsOf(list), derivationsOf(earlier[at]!)];
    const turned = (isDerived: boolean) =>
      now.rows.flatMap(({ distance, protoform, reflex }, word) => {
        if ((distance === 0) !== isDerived || (then.rows[word]!.distance === 0) === isDerived) return [];
        const label =
          project.kind === "paradigm" ? written(now.spelled(reflex)) : starred(now.lettered(protoform));
        return { word: list.words[word]!, label };
      });
    return {
      daughter: list.daughter,
      words: now.rows.length,
      derived: now.rows.filter(({ distance }) => distance === 0).length,
      reward: scoreIn(now).reward,
      mended: turned(true),
      broken: turned(false),
    };
  });
  return { faults: lawsIn(project, key).faults, lists };
}

/** Evidence counts laws and words by position. `laws` and `words` say which those were when it was weighed. */
export interface WeighedList extends Pick<DerivedList, "daughter" | "words" | "laws" | "layers"> {
  readonly evidence: FullEvidence;
}

export const weigh = (project: Project, key: CascadeKey): WeighedList[] =>
  listsUnder(project, key).map(({ daughter, words, laws, layers, rules, pairs, reading, strata }) => ({
    daughter,
    words,
    laws,
    layers,
    evidence: fullEvidenceFor(
      rules,
      pairs,
      reading,
      { graded: gradesIn(laws.map(({ line }) => line)) },
      strata,
    ),
  }));

/** The list that holds a word, and its place there. */
export function findWord(project: Project, key: CascadeKey, word: WordRef) {
  for (const list of listsUnder(project, key)) {
    const at = list.words.findIndex((other) => wordId(other) === wordId(word));
    if (at >= 0) return { list, at };
  }
  return undefined;
}

/** A word's derivation, with the law of each step. Nothing if its row no longer gives a word. */
export function explain(project: Project, key: CascadeKey, word: WordRef) {
  const { list, at = 0 } = findWord(project, key, word) ?? {};
  if (!list) return null;
  const { derivations, row } = derivationOf(list, at);
  const { columns, steps } = explanationOf(derivations, row, true);
  const adaptations = row.adaptations.map(({ law }) => ({
    line: stratumNamed(list.layers!, row.stratum!.name)!.laws[law]!,
    cascade: cascadeId(key),
  }));
  return { columns, steps: [...adaptations, ...steps.map(({ law }) => list.laws[law]!)] };
}
