import type { SetRef, SetWord } from "../formats/project.ts";
import { groupBy } from "../grouping.ts";

// A decision or a result names a cognate set by its words. The table may have been edited since: a word respelled, a
// gloss changed, the cells of two rows exchanged. A word is the same while two of its form, row and gloss are.

const AGREEMENT = { form: 1.5, row: 1, gloss: 1 };
const SAME_WORD = 2;

const keysOf = ({ language, row, form }: SetWord) => [
  `${language}\trow\t${row}`,
  `${language}\tform\t${form}`,
];

/** Zero unless they have half of the smaller one's words in common. */
function agreement(a: SetRef, b: SetRef): number {
  const gloss = (a.gloss ?? "") === (b.gloss ?? "") ? AGREEMENT.gloss : 0;
  const shared = a.words
    .map(({ language, row, form }) => {
      const other = b.words.find((word) => word.language === language);
      if (!other) return 0;
      return gloss + (other.row === row ? AGREEMENT.row : 0) + (other.form === form ? AGREEMENT.form : 0);
    })
    .filter((score) => score >= SAME_WORD);
  const isEnough = 2 * shared.length >= Math.min(a.words.length, b.words.length);
  return isEnough ? shared.reduce((sum, score) => sum + score, 0) : 0;
}

/** For each of the `earlier` sets, the place of the current one that it has become, if any. No two get the same. */
export function matchSets(earlier: readonly SetRef[], current: readonly SetRef[]): (number | undefined)[] {
  const index = groupBy(
    current.flatMap(({ words }, set) => words.flatMap(keysOf).map((key) => ({ key, set }))),
    ({ key }) => key,
  );
  const candidates = earlier.flatMap((ref, at) => {
    const sets = new Set(
      ref.words
        .flatMap(keysOf)
        .flatMap((key) => index.get(key) ?? [])
        .map(({ set }) => set),
    );
    return [...sets].map((set) => ({ at, set, score: agreement(ref, current[set]!) }));
  });
  const [matches, taken] = [earlier.map((): number | undefined => undefined), new Set<number>()];
  for (const { at, set, score } of candidates.sort((a, b) => b.score - a.score))
    if (score > 0 && matches[at] === undefined && !taken.has(set)) {
      matches[at] = set;
      taken.add(set);
    }
  return matches;
}
