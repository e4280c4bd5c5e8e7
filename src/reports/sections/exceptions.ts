import type { Evidence, WordEvidence } from "../../evidence/evidence.ts";
import type { ExceptionKind, Pattern } from "../../evidence/exceptions.ts";
import { type Block, type Cells, section, subheading, table } from "../document.ts";
import { count, etymology, fault, faults, listed, starred, written } from "../wording.ts";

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
  Protoform: (word) => starred(word.protoform),
  Expected: (word) => written(word.output),
  Reflex: (word) => written(word.reflex),
  "At fault": faults,
  Gloss: (word) => word.gloss,
};

function wordGroup(title: string, kind: ExceptionKind, { words }: Evidence, limit: number): Block[] {
  const group = words.filter((word) => word.exception?.kind === kind);
  return section(subheading(`${title} (${group.length})`), table(group, WORD, limit));
}

function patternGroup({ words, patterns }: Evidence, limit: number): Block[] {
  const size = words.filter((word) => word.exception?.kind === "pattern").length;
  const examples = (pattern: Pattern) =>
    pattern.words
      .map((index) => words[index]!)
      .toSorted((a, b) => a.exception!.faults.length - b.exception!.faults.length)
      .map((word) => `${starred(word.protoform)} > ${written(word.reflex)}`);
  const cells: Cells<Pattern> = {
    Pattern: ({ left, right, ...change }) =>
      left || right ? `${fault(change)} / ${[left, "_", right].filter(Boolean).join(" ")}` : fault(change),
    Words: (pattern) => pattern.words.length,
    "Out of": (pattern) => pattern.outOf,
    Examples: (pattern) => listed([...new Set(examples(pattern))], Math.ceil(limit / 4)),
  };
  return section(
    subheading(`Patterns without a law (${count(size, "word")})`),
    size > 0 ? table(patterns, cells, limit) : [],
  );
}

/** The words left unexplained, at most `limit` lines to a group. */
export const exceptionsSection = (evidence: Evidence, limit: number): Block[] => [
  ...wordGroup("Near misses", "near-miss", evidence, limit),
  ...patternGroup(evidence, limit),
  ...wordGroup("Several faults", "several", evidence, limit),
  ...wordGroup("Probably not cognate", "not-cognate", evidence, limit),
];
