import type { Evidence, WordEvidence } from "../../evidence/evidence.ts";
import type { ExceptionKind } from "../../evidence/exceptions.ts";
import type { Pattern } from "../../evidence/patterns.ts";
import { type Block, type Cells, section, subheading, table } from "../document.ts";
import { count, etymology, faults, listed, protoformOf, reflexOf, suffixOf, written } from "../wording.ts";
import { oddLoansSection } from "./strata.ts";

/** Which spelling of a row with several is the one that the laws derive. */
export function variantsSection({ words }: Evidence, limit: number): Block[] {
  const derived = words.filter((word) => word.variants && !word.exception);
  return section(
    subheading(`Derived in one of their variants (${derived.length})`),
    table(derived, { Line: (word) => word.line, Variant: etymology }, limit),
  );
}

const WORD: Cells<WordEvidence> = {
  Line: (word) => word.line,
  Protoform: protoformOf,
  Expected: (word) => written(word.output),
  Reflex: reflexOf,
  "At fault": faults,
  Layer: (word) => word.stratum,
  Gloss: (word) => word.gloss,
};

function wordGroup(title: string, kind: ExceptionKind, { words }: Evidence, limit: number): Block[] {
  const group = words.filter((word) => word.exception?.kind === kind);
  return section(subheading(`${title} (${group.length})`), table(group, WORD, limit));
}

function examplesOf(indexes: readonly number[], { words }: Evidence, limit: number): string {
  const plainFirst = indexes
    .map((index) => words[index]!)
    .sort((a, b) => a.exception!.faults.length - b.exception!.faults.length);
  return listed(
    [...new Set(plainFirst.map((word) => `${protoformOf(word)} > ${reflexOf(word)}`))],
    Math.ceil(limit / 4),
  );
}

/** `r > ɣ in 52 of 121 places, no condition found` */
function patternText({ from, to, left, right, places, outOf }: Pattern): string {
  const change = `${written(from)} > ${written(to)}`;
  if (left || right)
    return `${change} / ${[left, "_", right].filter(Boolean).join(" ")} in ${places} of ${count(outOf, "place")}`;
  return `${change} in ${places} of ${count(outOf, from ? "place" : "word")}, no condition found`;
}

const patternGroup = (evidence: Evidence, limit: number): Block[] =>
  section(
    subheading(`Sporadic changes, which no law makes (${evidence.patterns.length})`),
    table(
      evidence.patterns,
      { Change: patternText, Words: ({ words }) => examplesOf(words, evidence, limit) },
      limit,
    ),
  );

const affixGroup = (evidence: Evidence, limit: number): Block[] =>
  section(
    subheading(`Affixes that recur in the reflexes (${evidence.affixes.length})`),
    table(
      evidence.affixes,
      {
        Affix: ({ side, form, replaces }) =>
          side === "prefix" ? `${written(form)}-` : suffixOf(form, replaces),
        Words: ({ words }) => words.length,
        Examples: ({ words }) => examplesOf(words, evidence, limit),
      },
      limit,
    ),
  );

/** The words left unexplained, at most `limit` lines to a group. */
export const exceptionsSection = (evidence: Evidence, limit: number): Block[] => [
  ...patternGroup(evidence, limit),
  ...affixGroup(evidence, limit),
  ...oddLoansSection(evidence, limit),
  ...wordGroup("Derived but for an affix", "affixed", evidence, limit),
  ...wordGroup("Reduplicated", "reduplicated", evidence, limit),
  ...wordGroup("Near misses", "near-miss", evidence, limit),
  ...wordGroup("Several faults", "several", evidence, limit),
  ...wordGroup("Probably not cognate", "not-cognate", evidence, limit),
  ...wordGroup("Marked as loans", "loan", evidence, limit),
  ...wordGroup("Marked as analogical", "analogy", evidence, limit),
  ...wordGroup("Marked as doubtful", "doubtful", evidence, limit),
];
