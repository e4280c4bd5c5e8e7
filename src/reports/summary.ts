import type { Evidence, WordEvidence } from "../evidence/evidence.ts";
import type { ExceptionKind, Pattern } from "../evidence/exceptions.ts";
import type { Strength } from "../evidence/support.ts";
import { type Block, paragraph, subheading, table } from "./document.ts";
import { count, etymology, fault, listed, percent, starred, written } from "./wording.ts";

const MARKS: Partial<Record<Strength, string>> = {
  thin: "thin: the law rests on one or two words.",
  doubtful: "doubtful: more than a third of its words are exceptions.",
  none: "none: no cognate is the better for it.",
};

export function scoreOf({ words, accuracy, reward }: Evidence): string {
  const derived = words.filter((word) => !word.exception).length;
  return `${derived} of ${count(words.length, "word")} derived (${percent(accuracy)}), reward ${reward.toFixed(3)}`;
}

/** The cascade, a line for each law. */
export function lawsSection({ laws, words }: Evidence): Block[] {
  if (laws.length === 0) return [paragraph("No laws.")];
  const marks = Object.entries(MARKS).filter(([strength]) => laws.some((law) => law.strength === strength));
  return [
    ...table(laws, {
      "#": (_, at) => at + 1,
      Law: (law) => law.rule,
      Mends: (law) => law.mends.length,
      Exceptions: (law) => law.counterexamples.length || undefined,
      Support: (law) => law.strength,
      Example: ({ example }) => (example === undefined ? undefined : etymology(words[example]!)),
    }),
    ...(marks.length > 0 ? [paragraph(marks.map(([, mark]) => mark).join("\n"))] : []),
  ];
}

/** Which spelling of a row with several is the one that the laws derive. */
export function variantsSection({ words }: Evidence, limit: number): Block[] {
  const derived = words.filter((word) => word.variants && !word.exception);
  if (derived.length === 0) return [];
  return [
    subheading(`Derived in one of their variants (${derived.length})`),
    ...table(derived, { Line: (word) => word.line, Variant: etymology }, limit),
  ];
}

function wordGroup(title: string, kind: ExceptionKind, { words }: Evidence, limit: number): Block[] {
  const group = words.filter((word) => word.exception?.kind === kind);
  if (group.length === 0) return [];
  const cells = {
    Line: (word: WordEvidence) => word.line,
    Protoform: (word: WordEvidence) => starred(word.protoform),
    Expected: (word: WordEvidence) => written(word.output),
    Reflex: (word: WordEvidence) => written(word.reflex),
    "At fault": (word: WordEvidence) =>
      kind === "not-cognate" ? undefined : word.exception!.faults.map(fault).join(", "),
    Gloss: (word: WordEvidence) => word.gloss,
  };
  return [subheading(`${title} (${group.length})`), ...table(group, cells, limit)];
}

function patternGroup({ words, patterns }: Evidence, limit: number): Block[] {
  const size = words.filter((word) => word.exception?.kind === "pattern").length;
  if (size === 0) return [];
  const examples = (pattern: Pattern) =>
    pattern.words
      .map((index) => words[index]!)
      .toSorted((a, b) => a.exception!.faults.length - b.exception!.faults.length)
      .map((word) => `${starred(word.protoform)} > ${written(word.reflex)}`);
  const cells = {
    Pattern: ({ left, right, ...change }: Pattern) =>
      left || right ? `${fault(change)} / ${[left, "_", right].filter(Boolean).join(" ")}` : fault(change),
    Words: (pattern: Pattern) => `${pattern.words.length} of ${pattern.outOf}`,
    Examples: (pattern: Pattern) => listed([...new Set(examples(pattern))], limit / 4),
  };
  return [subheading(`Patterns without a law (${count(size, "word")})`), ...table(patterns, cells, limit)];
}

/** The words left unexplained, at most `limit` lines to a group. */
export const exceptionsSection = (evidence: Evidence, limit: number): Block[] => [
  ...wordGroup("Near misses", "near-miss", evidence, limit),
  ...patternGroup(evidence, limit),
  ...wordGroup("Several faults", "several", evidence, limit),
  ...wordGroup("Probably not cognate", "not-cognate", evidence, limit),
];

/** How many lines of one list a terminal shows unless asked for all. */
export const BRIEF = 8;

/** What a search found, in about a screen besides the laws. */
export const summaryOf = (evidence: Evidence): Block[] => [
  ...lawsSection(evidence),
  paragraph(`${scoreOf(evidence)}.`),
  ...variantsSection(evidence, BRIEF),
  ...exceptionsSection(evidence, BRIEF),
];
