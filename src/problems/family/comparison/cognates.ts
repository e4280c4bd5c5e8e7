import { evenSample } from "../../../random.ts";
import { FAMILY } from "../../../tuning.ts";
import { alignRow, pairOdds } from "./multiple-alignment.ts";
import { PairScores } from "./pair-scores.ts";
import type { Form, Row, Sounds } from "./sounds.ts";

/** A word of a list by meaning. */
export interface ListedWord {
  readonly language: number;
  readonly form: Form;
}

const ROUNDS = 3;

/** Joins the two groups whose words are likest on average, for as long as they are like enough. */
function clustered(words: readonly ListedWord[], scores: PairScores, threshold: number): number[][] {
  const odds = words.map((a, i) =>
    words
      .slice(0, i)
      .map((b) =>
        a.language === b.language ? undefined : pairOdds(a.language, a.form, b.language, b.form, scores),
      ),
  );
  const between = (a: readonly number[], b: readonly number[]) => {
    const known = a.flatMap((i) => b.flatMap((j) => odds[Math.max(i, j)]![Math.min(i, j)] ?? []));
    return known.length > 0 ? known.reduce((sum, one) => sum + one) / known.length : -Infinity;
  };
  let groups = words.map((_, at) => [at]);
  for (;;) {
    let [best, most]: [number[][], number] = [[], threshold];
    for (const [at, a] of groups.entries())
      for (const b of groups.slice(0, at)) {
        const likeness = between(a, b);
        if (likeness > most) [best, most] = [[a, b], likeness];
      }
    if (best.length === 0) return groups.sort((a, b) => b.length - a.length || a[0]! - b[0]!);
    groups = [...groups.filter((group) => !best.includes(group)), best.flat().sort((a, b) => a - b)];
  }
}

/**
 * Divides the words of each meaning into cognate sets, as lists of their indexes. The first round goes by likeness
 * of sound, and the later ones by the correspondences that the sets so far show.
 */
export function cognateSetsIn(
  meanings: readonly (readonly ListedWord[])[],
  sounds: Sounds,
  languages: number,
): number[][][] {
  const rowOf = (words: readonly ListedWord[]): Row =>
    Array.from(
      { length: languages },
      (_, language) => words.find((word) => word.language === language)?.form,
    );
  const singles = meanings.flat().map((word) => rowOf([word]));
  let scores = new PairScores(sounds, singles);
  for (let round = 1; ; round++) {
    const sets = meanings.map((words) =>
      clustered(words, scores, round < ROUNDS ? FAMILY.maybeCognate : FAMILY.cognate),
    );
    if (round === ROUNDS) return sets;
    const rows = sets.flatMap((groups, meaning) =>
      groups.map((group) => rowOf(group.map((at) => meanings[meaning]![at]!))),
    );
    scores = new PairScores(
      sounds,
      singles,
      rows.map((row) => alignRow(row, scores)),
    );
  }
}

/** Two languages are related if their forms of a row are this many standard errors liker than those of different rows. */
const STANDARD_ERRORS = 3.5;
/** Fewer rows in common cannot show it, and the user's word is taken. */
const FEWEST_ROWS = 12;
const ROWS_COMPARED = 300;

/** The largest group of languages that are related, each to some other of them. */
export function relatedAmong(rows: readonly Row[], sounds: Sounds): number[] {
  const scores = new PairScores(sounds, rows);
  const areRelated = (a: number, b: number) => {
    const shared = evenSample(
      rows.filter((row) => row[a] && row[b]),
      ROWS_COMPARED,
    );
    if (shared.length < FEWEST_ROWS) return undefined;
    const odds = (first: number, second: number) =>
      pairOdds(a, shared[first]![a]!, b, shared[second % shared.length]![b]!, scores);
    // A form counts by how many forms of other rows its own partner beats, so one long word cannot outweigh the rest.
    const rivals = Math.min(shared.length - 1, Math.ceil((2 * ROWS_COMPARED) / shared.length));
    let lead = 0;
    for (const at of shared.keys()) {
      const own = odds(at, at);
      for (let rival = 1; rival <= rivals; rival++) lead += Math.sign(own - odds(at, at + rival)) / rivals;
    }
    // By chance alone, a partner is as likely to have any rank among its rivals.
    return lead > STANDARD_ERRORS * Math.sqrt((shared.length * (rivals + 2)) / (3 * rivals));
  };
  const all = [...rows[0]!.keys()];
  const untested = all.filter((a) =>
    all.every((b) => a === b || rows.filter((row) => row[a] && row[b]).length < FEWEST_ROWS),
  );
  const unplaced = new Set(all.filter((language) => !untested.includes(language)));
  const groups: number[][] = [];
  for (const first of unplaced) {
    const group = [first];
    unplaced.delete(first);
    for (const member of group)
      for (const other of unplaced)
        if (areRelated(member, other) && unplaced.delete(other)) group.push(other);
    groups.push(group);
  }
  const [largest = []] = groups.sort((a, b) => b.length - a.length);
  return largest.length === 1 ? [] : [...largest, ...untested].sort((a, b) => a - b);
}
