import type { Derivations } from "./derivations.ts";

/**
 * `thin` rests on one or two words. Of the rest, `strong` has five or more and holds in nine cases of ten,
 * `fair` holds in two of three, and `doubtful` in fewer. Words that repeat a protoform count once.
 */
export type Strength = "strong" | "fair" | "doubtful" | "thin" | "none";

/** What a word list says of one law. The lists hold row indexes. */
export interface Support {
  /** Every word that the law applies to. */
  readonly changes: readonly number[];
  /** Cognates that come out nearer their reflex with the law than without it. */
  readonly mends: readonly number[];
  /** Cognates that meet the law's conditions, but whose reflex does not show it. */
  readonly counterexamples: readonly number[];
  readonly strength: Strength;
  /** The word that shows the law most plainly. */
  readonly example?: number;
}

function strengthOf(mends: number, counterexamples: number): Strength {
  if (mends === 0) return "none";
  if (mends <= 2) return "thin";
  if (mends >= 5 && mends >= 9 * counterexamples) return "strong";
  return mends >= 2 * counterexamples ? "fair" : "doubtful";
}

/** Of several rows, the best to quote: derived exactly, and by the fewest laws. */
export function plainest({ rows }: Derivations, candidates: readonly number[]): number | undefined {
  return candidates.toSorted(
    (a, b) => rows[a]!.distance - rows[b]!.distance || rows[a]!.applied.length - rows[b]!.applied.length,
  )[0];
}

/** Tries each word without each law that changes it. Words that are not cognate say nothing either way. */
export function supportFor(derivations: Derivations, cognate: readonly boolean[]): Support[] {
  const { laws, rows } = derivations;
  const tallies = laws.map(() => ({
    changes: [] as number[],
    mends: [] as number[],
    counterexamples: [] as number[],
  }));
  for (const [index, row] of rows.entries())
    for (const at of row.applied) {
      const tally = tallies[at]!;
      tally.changes.push(index);
      if (!cognate[index]) continue;
      const without = derivations.outputFrom(row, at + 1, row.forms[at]!);
      if (derivations.lossFrom(row, without) > 0) tally.mends.push(index);
      // Where later laws wipe out the difference, or either variant is derived, the word does not tell.
      else if (without !== row.output && row.distance > 0) tally.counterexamples.push(index);
    }
  const etyma = (indexes: number[]) => new Set(indexes.map((index) => rows[index]!.forms[0])).size;
  return tallies.map((tally) => ({
    ...tally,
    strength: strengthOf(etyma(tally.mends), etyma(tally.counterexamples)),
    example: plainest(derivations, tally.mends),
  }));
}
