import { groupBy } from "../grouping.ts";
import { GRADES } from "../tuning.ts";
import type { Derivations } from "./derivations.ts";
import type { RowPlaces } from "./places.ts";
import type { History } from "./stages.ts";

/**
 * `thin` rests on one or two words. Of the rest, a `strong` law is expected to hold at nine new sites in ten, a `fair`
 * one at two in three, and a `doubtful` one at fewer. Words that repeat a protoform count once.
 */
export type Strength = "strong" | "fair" | "doubtful" | "thin" | "none";

/** What a word list says of one law. The lists hold row indexes. */
export interface Support {
  /** Every word that the law applies to. */
  readonly changes: readonly number[];
  /** Cognates whose reflex shows the change wherever the law makes it. */
  readonly mends: readonly number[];
  /** Cognates whose reflex has something else in such a place. */
  readonly counterexamples: readonly number[];
  /** Earlier laws whose work it only takes back in some words. That is no support for either law. */
  readonly undoes: readonly { readonly law: number; readonly words: readonly number[] }[];
  readonly strength: Strength;
  /** The word that shows the law most plainly. */
  readonly example?: number;
}

/** By Laplace's rule of succession, which takes eight words and no exception to reach nine in ten. */
function strengthOf(mends: number, counterexamples: number): Strength {
  if (mends === 0) return "none";
  if (mends <= 2) return "thin";
  const expected = (mends + 1) / (mends + counterexamples + 2);
  if (expected >= GRADES.strong) return "strong";
  return expected >= GRADES.fair ? "fair" : "doubtful";
}

/** Of several rows, the best to quote: derived exactly, and by the fewest laws. */
export function plainest({ rows }: Derivations, candidates: readonly number[]): number | undefined {
  return candidates.toSorted(
    (a, b) => rows[a]!.distance - rows[b]!.distance || rows[a]!.applied.length - rows[b]!.applied.length,
  )[0];
}

/** What one place says of the law that changes it at `step`, from `history[step]` to `history[step + 1]`. */
function verdictOf(history: History, step: number): "for" | "against" | "silent" | { undoes: number } {
  const [before, after, reflex] = [history[step]!, history[step + 1]!, history.at(-1)!];
  const later = history.slice(step + 1, -1);
  if (!later.includes(reflex)) return "against";
  // A sound that is inserted and lost again, or changed and changed back, leaves no trace of either law.
  if (reflex === before) return "silent";
  const taken = history.slice(0, step).lastIndexOf(after);
  return taken >= 0 ? { undoes: taken } : "for";
}

/** Weighs each law at the places that it changes. Words that are not cognate say nothing either way. */
export function supportFor(
  derivations: Derivations,
  places: readonly RowPlaces[],
  cognate: readonly boolean[],
): Support[] {
  const { laws, rows } = derivations;
  const tallies = laws.map(() => ({
    changes: [] as number[],
    mends: [] as number[],
    counterexamples: [] as number[],
    undone: [] as { law: number; word: number }[],
  }));
  for (const [word, row] of rows.entries())
    for (const [step, law] of row.applied.entries()) {
      const tally = tallies[law]!;
      tally.changes.push(word);
      if (!cognate[word]) continue;
      const verdicts = places[word]!.histories.flatMap((history) =>
        history[step] === history[step + 1] ? [] : [verdictOf(history, step)],
      );
      for (const verdict of verdicts)
        if (typeof verdict === "object") tally.undone.push({ law: row.applied[verdict.undoes]!, word });
      const without = derivations.outputFrom(row, law + 1, row.forms[law]!);
      // Where later laws wipe out the difference, or either variant is derived, the word does not tell.
      if (without === row.output || (row.distance === 0 && derivations.lossFrom(row, without) === 0))
        continue;
      if (verdicts.includes("against")) tally.counterexamples.push(word);
      // A change of stress or of a boundary alone shows only in what later laws do.
      else if (verdicts.length > 0 ? verdicts.includes("for") : derivations.lossFrom(row, without) > 0)
        tally.mends.push(word);
    }
  const etyma = (indexes: number[]) => new Set(indexes.map((index) => rows[index]!.forms[0])).size;
  return tallies.map(({ undone, ...tally }) => ({
    ...tally,
    undoes: [...groupBy(undone, ({ law }) => law)].map(([law, group]) => ({
      law,
      words: [...new Set(group.map(({ word }) => word))],
    })),
    strength: strengthOf(etyma(tally.mends), etyma(tally.counterexamples)),
    example: plainest(derivations, tally.mends),
  }));
}
