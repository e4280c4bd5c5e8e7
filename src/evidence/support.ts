import { groupBy } from "../grouping.ts";
import { GRADES } from "../tuning.ts";
import type { Derivations } from "./derivations.ts";
import type { RowPlaces } from "./places.ts";
import { verdictsOn } from "./verdicts.ts";

/**
 * `thin` rests on one or two words. Of the rest, a `strong` law is expected to hold at five new sites in six, a `fair`
 * one at two in three, and a `doubtful` one at fewer. Words that repeat a protoform count once.
 */
export type Strength = "strong" | "fair" | "doubtful" | "thin" | "none";

/** What a word list says of one law. The lists hold row indexes. */
export interface Support {
  /** Every word that the law applies to. */
  readonly changes: readonly number[];
  /** Cognates whose reflex shows the change wherever the law makes it. */
  readonly mends: readonly number[];
  /** Cognates that met its conditions, and whose reflex lacks the change in such a place. */
  readonly counterexamples: readonly number[];
  /** Earlier laws whose work it only takes back in some words. Neither law mends those words. */
  readonly undoes: readonly { readonly law: number; readonly words: readonly number[] }[];
  readonly strength: Strength;
  /** The word that shows the law most plainly. */
  readonly example?: number;
}

/** By Laplace's rule of succession, which takes four words and no exception to reach five in six. */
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
  for (const [word, row] of rows.entries()) {
    for (const law of row.applied) tallies[law]!.changes.push(word);
    if (!cognate[word]) continue;
    for (const [step, verdicts] of verdictsOn(derivations, row, places[word]!).entries()) {
      const law = row.applied[step]!;
      const tally = tallies[law]!;
      const without = derivations.outputFrom(row, law + 1, row.forms[law]!);
      // Where later laws wipe out the difference, or either variant is derived, the word does not tell.
      const tells = without !== row.output && (row.distance > 0 || derivations.lossFrom(row, without) !== 0);
      // A change of stress or of a boundary alone shows only in what later laws do.
      const shows = verdicts.length > 0 ? verdicts.includes("for") : derivations.lossFrom(row, without) > 0;
      if (tells && verdicts.includes("against")) tally.counterexamples.push(word);
      else if (tells && shows) tally.mends.push(word);
      else
        for (const verdict of verdicts) {
          const earlier = typeof verdict === "object" ? row.applied[verdict.undoes]! : undefined;
          if (earlier !== undefined && tallies[earlier]!.mends.at(-1) !== word)
            tally.undone.push({ law: earlier, word });
        }
    }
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
