import { evenSample } from "../../../random.ts";
import { remember } from "../../../remember.ts";
import { finished } from "../../../search/move.ts";
import { FAMILY } from "../../../tuning.ts";
import { AlignedSets } from "../model/aligned-sets.ts";
import { FamilyModel } from "../model/family-model.ts";
import { firstHistory, type History } from "../model/history.ts";
import { SoundPrices } from "../model/prices.ts";
import { settled } from "../revision/settle.ts";
import { ShiftPrices } from "../revision/shifts.ts";
import { bitsUnder } from "../revision/words.ts";
import { averageLinkage, clustered, type Group, type Likeness } from "./clusters.ts";
import { alignRow, pairOdds } from "./multiple-alignment.ts";
import { PairScores } from "./pair-scores.ts";
import type { Column, Form, Row, Sounds } from "./sounds.ts";

/** A word of a list by meaning. */
export interface ListedWord {
  readonly language: number;
  readonly form: Form;
}

const ROUNDS = 3;

const rowOf = (words: readonly ListedWord[], group: Group, languages: number): Row =>
  Array.from(
    { length: languages },
    (_, language) => group.map((at) => words[at]!).find((word) => word.language === language)?.form,
  );

/** The mean log odds that the words of two groups are cognate, by the correspondences of each pair of languages. */
function likenessAmong(words: readonly ListedWord[], scores: PairScores): Likeness {
  const odds = words.map((a, i) =>
    words
      .slice(0, i)
      .map((b) =>
        a.language === b.language ? undefined : pairOdds(a.language, a.form, b.language, b.form, scores),
      ),
  );
  return averageLinkage((i, j) => odds[Math.max(i, j)]![Math.min(i, j)]);
}

/** The changes that some cognate sets show, each daughter's straight from the ancestor. */
function changesShownBy(
  alignments: readonly (readonly Column[])[],
  sounds: Sounds,
  languages: number,
): History {
  const sets = new AlignedSets(sounds, alignments, languages);
  const model = new FamilyModel(sets, sets.blank(), new SoundPrices(sets, {}));
  return finished(settled(firstHistory(model, [...Array(languages).keys()]), new ShiftPrices(), 2));
}

/** The likeness of two groups, with what a history's changes save where they derive both from one protoform. */
function likenessUnder(
  known: History,
  words: readonly ListedWord[],
  byPairs: Likeness,
  scores: PairScores,
): Likeness {
  const bits = new Map<string, number>();
  const bitsOf = (group: Group) =>
    remember(bits, group.join(), () =>
      bitsUnder(known, alignRow(rowOf(words, group, scores.languages), scores)),
    );
  return (a, b) => {
    const odds = byPairs(a, b);
    const areSynonyms = a.some((i) => b.some((j) => words[i]!.language === words[j]!.language));
    if (Math.abs(odds) > FAMILY.beyondDoubt || areSynonyms) return odds;
    return odds + FAMILY.byLaws * (bitsOf(a) + bitsOf(b) - bitsOf([...a, ...b]) + FAMILY.sameMeaning);
  };
}

/**
 * Divides the words of each meaning into cognate sets. The first round goes by likeness of sound, and the next ones by
 * the correspondences that the sets so far show. Then those sets are reconstructed, and the last round goes by their
 * sound changes too.
 */
export function cognateSetsIn(
  meanings: readonly (readonly ListedWord[])[],
  sounds: Sounds,
  languages: number,
): Group[][] {
  const singles = meanings.flatMap((words) => words.map((_, at) => rowOf(words, [at], languages)));
  let scores = new PairScores(sounds, singles);
  let byPairs = meanings.map((words) => likenessAmong(words, scores));
  const alignedFrom = (threshold: number) =>
    meanings.flatMap((words, at) =>
      clustered(words.keys(), byPairs[at]!, threshold)
        .filter(({ length }) => length > 1)
        .map((group) => alignRow(rowOf(words, group, languages), scores)),
    );
  for (let round = 0; round < ROUNDS; round++) {
    scores = new PairScores(sounds, singles, alignedFrom(FAMILY.maybeCognate));
    byPairs = meanings.map((words) => likenessAmong(words, scores));
  }
  const sure = alignedFrom(FAMILY.cognate);
  const known = sure.length >= FEWEST_ROWS && changesShownBy(sure, sounds, languages);
  return meanings.map((words, at) =>
    clustered(
      words.keys(),
      known ? likenessUnder(known, words, byPairs[at]!, scores) : byPairs[at]!,
      FAMILY.cognate,
    ),
  );
}

/** Two languages are related if their forms of a row are this many standard errors liker than those of different rows. */
const STANDARD_ERRORS = 3.5;
/** Fewer rows in common cannot show it, and the user's word is taken. */
const FEWEST_ROWS = 12;
const ROWS_COMPARED = 300;

/** The largest group of languages that are related, each to some other of them, and those that cannot be tested against it. */
export function relatedAmong(rows: readonly Row[], sounds: Sounds): number[] {
  const scores = new PairScores(sounds, rows);
  const all = [...rows[0]!.keys()];
  const rowsWith = all.map((a) => all.map((b) => rows.filter((row) => row[a] && row[b])));
  const canBeTested = (a: number, b: number) => a !== b && rowsWith[a]![b]!.length >= FEWEST_ROWS;
  const areRelated = (a: number, b: number) => {
    const shared = evenSample(rowsWith[a]![b]!, ROWS_COMPARED);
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
  const unplaced = new Set(all.filter((a) => all.some((b) => canBeTested(a, b))));
  const groups: number[][] = [];
  for (const first of unplaced) {
    const group = [first];
    unplaced.delete(first);
    for (const member of group)
      for (const other of unplaced)
        if (canBeTested(member, other) && areRelated(member, other) && unplaced.delete(other))
          group.push(other);
    groups.push(group);
  }
  const [largest = []] = groups.sort((a, b) => b.length - a.length);
  const isKept = (a: number) => largest.includes(a) || !largest.some((b) => canBeTested(a, b));
  return largest.length === 1 ? [] : all.filter(isKept);
}
