import { chainsAgree } from "../../evidence/agreement.ts";
import type { Agreement, Evidence, LawEvidence } from "../../evidence/evidence.ts";
import type { Strength } from "../../evidence/support.ts";
import { type Block, paragraph, section, subheading, table } from "../document.ts";
import { count, etymology, starred, written } from "../wording.ts";

export const STRENGTHS: Record<Strength, string> = {
  strong: "four roots or more, and five more for each exception, and no doubt from the rest of its search",
  fair: "three roots or more, and over twice as many as its exceptions",
  doubtful: "a third of its words or more are exceptions",
  thin: "it rests on one or two roots",
  none: "no cognate shows it",
};

function doubtsOn(agreement: Agreement): string[] {
  const { agree, of, margin, rival } = agreement;
  const doubts = [
    ...(chainsAgree(agreement) ? [] : [`came again in ${agree} of ${count(of, "other chain")}`]),
    ...(margin === undefined
      ? []
      : [`is missing from a cascade that costs only ${margin.toFixed(1)} bits more`]),
  ];
  return doubts.length === 0 ? [] : [`${doubts.join(", and ")}.${rival ? ` Its rival is ${rival}.` : ""}`];
}

/** What a reader must know of a law before believing it. */
export function remarksOn(law: LawEvidence): string[] {
  const { idle, notation, chains, undoes, rival, changes, mends, roots, ending } = law;
  return [
    ...(idle ? [`changes no word: ${idle}.`] : []),
    ...(notation ? ["is a difference of notation, and no sound change."] : []),
    ...(roots
      ? [`mends ${count(mends.length, "word")}, but they seem to have only ${count(roots, "root")}.`]
      : []),
    ...(ending ? [`may be no sound change, but the new ending of a class of words: ${ending}.`] : []),
    ...(chains ? doubtsOn(chains) : []),
    ...undoes.map(
      ({ law, words }) =>
        `undoes law ${law + 1} in ${words.length} of its ${count(changes.length, "word")}, which is no support for either.`,
    ),
    ...(rival
      ? [
          `could as well be ${rival.rule}. A word like ${starred(rival.word)} would decide: ` +
            `${written(rival.byLaw)} by the law, ${written(rival.byRival)} by its rival.`,
        ]
      : []),
  ];
}

const anchorOf = (law: number) => `law-${law + 1}`;

/** The cascade, a line for each law, and what the weaker grades of support mean. */
export function lawsSection({ laws, words }: Evidence): Block[] {
  if (laws.length === 0) return [paragraph("No laws.")];
  const weak = (["doubtful", "thin", "none"] as const).filter((grade) =>
    laws.some((law) => law.strength === grade),
  );
  const remarks = laws.flatMap((law, at) => remarksOn(law).map((remark) => `Law ${at + 1} ${remark}`));
  const links = { column: 1, anchors: laws.map((_, at) => anchorOf(at)) };
  return [
    ...table(laws, {
      "#": (_, at) => at + 1,
      Law: (law) => law.rule,
      Mends: (law) => law.mends.length,
      Exceptions: (law) => law.counterexamples.length || undefined,
      Support: (law) => law.strength,
      Example: ({ example }) => (example === undefined ? undefined : etymology(words[example]!)),
    }).map((block) => ({ ...block, links })),
    ...(remarks.length > 0 ? [paragraph(remarks.join("\n"))] : []),
    ...(weak.length > 0 ? [paragraph(weak.map((grade) => `${grade}: ${STRENGTHS[grade]}.`).join("\n"))] : []),
  ];
}

/** For each law, the words that meet its conditions but do not show it. */
export function counterexamplesSection({ laws, words }: Evidence, limit: number): Block[] {
  const cases = laws.flatMap((law, at) => law.counterexamples.map((word, nth) => ({ law, at, nth, word })));
  return section(
    subheading("Where a law should have applied and did not"),
    table(
      cases,
      {
        "#": ({ at, nth }) => (nth === 0 ? at + 1 : undefined),
        Law: ({ law, nth }) => (nth === 0 ? law.rule : undefined),
        Line: ({ word }) => words[word]!.line,
        Word: ({ word }) => etymology(words[word]!),
      },
      limit,
    ),
  );
}

function caseFor(law: LawEvidence, at: number, { words }: Evidence, limit: number): Block[] {
  const telling = new Set([...law.mends, ...law.counterexamples]);
  const list = (label: string, indexes: readonly number[]): Block[] => {
    const plainFirst = indexes.map((index) => words[index]!).sort((a, b) => +!!a.exception - +!!b.exception);
    const items = [...new Set(plainFirst.map(etymology))];
    return items.length > 0 ? [{ kind: "list", label: `${label} (${indexes.length})`, items, limit }] : [];
  };
  return [
    subheading(`Law ${at + 1}: ${law.rule}`, anchorOf(at)),
    paragraph(
      `Changes ${count(law.changes.length, "word")}. Support: ${law.strength} (${STRENGTHS[law.strength]}).`,
    ),
    ...list("Mends", law.mends),
    ...list("Exceptions", law.counterexamples),
    ...list(
      "No evidence either way",
      law.changes.filter((word) => !telling.has(word)),
    ),
  ];
}

/** Each law with the words that it changes. */
export const supportSection = (evidence: Evidence, limit: number): Block[] =>
  evidence.laws.flatMap((law, at) => caseFor(law, at, evidence, limit));
