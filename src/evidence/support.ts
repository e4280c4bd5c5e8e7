import { affixText } from "../formats/affixes.ts";
import { letteredForm, type Reading, spelledForm } from "../formats/reading.ts";
import { groupBy } from "../grouping.ts";
import { isTone } from "../phonology/tones.ts";
import { GRADES } from "../tuning.ts";
import type { Derivations } from "./derivations.ts";
import { lastPlaceIn } from "./morphology.ts";
import type { RowPlaces } from "./places.ts";
import { Roots } from "./roots.ts";
import { verdictsOn } from "./verdicts.ts";

/**
 * `thin` rests on one or two words. Of the rest, a `strong` law is expected to hold at five new sites in six, a `fair`
 * one at two in three, and a `doubtful` one at fewer. Words of one root count once.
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
  /** How many roots its `mends` have, where repeats, compounds and derivatives bring its grade down. */
  readonly roots?: number;
  /** For a doubtful law that only gives words a new last sound, that ending as it would be declared. */
  readonly ending?: string;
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

/** Which sound of the protoform stands in a place. A new sound goes with the one before it. */
const siteAt = ({ histories }: RowPlaces, place: number) =>
  Math.max(0, histories.slice(0, place + 1).filter(([sound]) => sound !== null).length - 1);

/** A word's new ending, if its last place is the only one that has changed. */
function endingIn(
  { histories }: RowPlaces,
  changed: readonly number[],
  reading: Reading,
): string | undefined {
  if (changed.length !== 1 || changed[0] !== lastPlaceIn(histories)) return undefined;
  const history = histories[changed[0]]!;
  const [old, reflex] = [history[0], history.at(-1)];
  if (!reflex || isTone(reflex)) return undefined;
  const replaces = old ? letteredForm([old], reading)[0] : undefined;
  return affixText({ side: "suffix", form: spelledForm([reflex], reading)[0]!, replaces });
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
  const roots = new Roots(rows.map(({ forms }) => derivations.inventory.decode(forms[0]!)));
  return tallies.map(({ undone, ...tally }, law) => {
    const changedIn = (word: number) => {
      const [{ histories }, step] = [places[word]!, rows[word]!.applied.indexOf(law)];
      return [...histories.keys()].filter((at) => histories[at]![step] !== histories[at]![step + 1]);
    };
    const rootsOf = (words: number[]) =>
      roots.count(
        words.map((word) => ({ word, sites: changedIn(word).map((at) => siteAt(places[word]!, at)) })),
      );
    const [shown, against] = [rootsOf(tally.mends), rootsOf(tally.counterexamples)];
    const strength = strengthOf(shown, against);
    const endings = new Set(
      strength === "doubtful"
        ? tally.mends.map((word) => endingIn(places[word]!, changedIn(word), derivations.reading))
        : [],
    );
    const [ending] = endings.size === 1 ? endings : [];
    return {
      ...tally,
      undoes: [...groupBy(undone, ({ law }) => law)].map(([law, group]) => ({
        law,
        words: [...new Set(group.map(({ word }) => word))],
      })),
      strength,
      ...(strength !== strengthOf(tally.mends.length, against) && { roots: shown }),
      ...(ending && { ending }),
      example: plainest(derivations, tally.mends),
    };
  });
}
