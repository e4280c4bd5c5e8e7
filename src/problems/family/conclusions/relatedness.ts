import { shownForm } from "../../../formats/reading.ts";
import { groupBy } from "../../../grouping.ts";
import { spaced } from "../../../phonology/word.ts";
import { evenSample, randomFrom } from "../../../random.ts";
import { pairOdds } from "../comparison/multiple-alignment.ts";
import { PairScores } from "../comparison/pair-scores.ts";
import { type Row, Sounds } from "../comparison/sounds.ts";
import type { FamilyTable } from "../table.ts";
import { branchesOf, type Tree } from "../tree.ts";

/** A permutation test of two languages (Kessler 2001): are the words of a row more alike than those of different rows? */
export interface Relatedness {
  readonly languages: readonly number[];
  readonly words: number;
  /** How many standard deviations their likeness lies above that of the shuffled lists. */
  readonly deviations: number;
  /** The share of the lists, shuffled or not, that are as alike. It is never below 1 in 1,000. */
  readonly chance: number;
}

const SHUFFLES = 999;
const MOST_WORDS = 100;

function tested(rows: readonly Row[], [a, b]: readonly [number, number], scores: PairScores): Relatedness {
  const odds = rows.map((left) => rows.map((right) => pairOdds(a, left[a]!, b, right[b]!, scores)));
  const [order, random] = [[...rows.keys()], randomFrom(rows.length)];
  const likeness = () => order.reduce((sum, other, at) => sum + odds[at]![other]!, 0);
  const own = likeness();
  const shuffled = Array.from({ length: SHUFFLES }, () => {
    for (let at = order.length - 1; at > 0; at--) {
      const other = Math.floor(random() * (at + 1));
      [order[at], order[other]] = [order[other]!, order[at]!];
    }
    return likeness();
  });
  const mean = shuffled.reduce((sum, one) => sum + one) / SHUFFLES;
  const deviation = Math.sqrt(shuffled.reduce((sum, one) => sum + (one - mean) ** 2, 0) / SHUFFLES);
  return {
    languages: [a, b],
    words: rows.length,
    deviations: deviation > 1e-6 ? Math.round((10 * (own - mean)) / deviation) / 10 : 0,
    chance: (1 + shuffled.filter((one) => one >= own - 1e-6).length) / (SHUFFLES + 1),
  };
}

/**
 * A test across each split of the tree, of the two languages that have most rows in common, the weakest first. It takes
 * the user's rows and not Verner's cognate sets, and likeness of sound and not the correspondences, since both of those
 * were fitted to these words.
 */
export function relatednessIn({ sets, daughters, reading }: FamilyTable, tree: Tree): Relatedness[] {
  const sounds = new Sounds();
  const rows = [...groupBy(sets, ({ row }) => row).values()].map(
    (own): Row =>
      daughters.map((_, language) => {
        const forms = own.flatMap(({ forms }) => (forms[language] ? [forms[language]] : []));
        const [first] = forms.sort((a, b) => (spaced(a) < spaced(b) ? -1 : 1));
        return first && sounds.encode(shownForm(first, reading));
      }),
  );
  const [scores, nodes] = [new PairScores(sounds, rows), branchesOf(tree)];
  return nodes
    .flatMap(({ children }) =>
      children.slice(1).flatMap((child, nth) => {
        const earlier = children.slice(0, nth + 1).flatMap((sister) => nodes[sister]!.languages);
        const { pair, shared } = earlier
          .flatMap((a) =>
            nodes[child]!.languages.map((b) => ({
              pair: [a, b] as const,
              shared: rows.filter((row) => row[a] && row[b]),
            })),
          )
          .reduce((best, other) => (other.shared.length > best.shared.length ? other : best));
        return tested(evenSample(shared, MOST_WORDS), pair, scores);
      }),
    )
    .sort((a, b) => a.deviations - b.deviations);
}
