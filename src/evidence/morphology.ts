import { groupBy, tally } from "../grouping.ts";
import { isVowel } from "../phonology/features.ts";
import { withoutStress } from "../phonology/stress.ts";
import { isTone } from "../phonology/tones.ts";
import type { Segment, Word } from "../phonology/word.ts";
import { GRADES, MORPHOLOGY } from "../tuning.ts";
import type { Derivations } from "./derivations.ts";
import { placesOf, type RowPlaces } from "./places.ts";
import type { History } from "./stages.ts";

// What only the whole list shows of a word's edges: which are copies of its stem, and which single sounds are endings.

const quality = (sound: Segment) => withoutStress(sound).replace(/[ːˑ]/gu, "");
const reflexIn = (histories: readonly History[]): Word =>
  histories.flatMap((history) => history.at(-1) ?? []);

/** How many sounds at the end of a prefix copy the beginning of the stem. A long copy may have one sound wrong. */
function copyLength(prefix: Word, stem: Word): number {
  for (let length = Math.min(prefix.length, stem.length); length > 1; length--) {
    const wrong = prefix.slice(-length).filter((sound, at) => quality(sound) !== quality(stem[at]!)).length;
    if (length >= MORPHOLOGY.longCopy ? wrong <= 1 : wrong === 0 && length === prefix.length) return length;
  }
  return 0;
}

/** A short copy is no reduplicant where other stems have the same affix, as `ma-` in `ma-mate`. */
function withReduplicants(rows: readonly RowPlaces[]): RowPlaces[] {
  const copies = rows.map(({ histories, prefix, suffix, isMarked }) => {
    const stem = isMarked ? [] : reflexIn(histories);
    // A short copy is a whole syllable.
    const after = suffix.length < MORPHOLOGY.longCopy && suffix.slice(0, 1).some(isVowel) ? [] : suffix;
    return { before: copyLength(prefix, stem), after: copyLength(after.toReversed(), stem.toReversed()) };
  });
  const affixes = tally(
    rows.flatMap(({ prefix, suffix }, row) => [
      ...(copies[row]!.before === 0 ? [`${prefix}-`] : []),
      ...(copies[row]!.after === 0 ? [`-${suffix}`] : []),
    ]),
  );
  const isCopy = (length: number, affix: string) =>
    length >= MORPHOLOGY.longCopy || (length > 0 && (affixes.get(affix) ?? 0) < 2);
  return rows.map((places, row) => {
    const { prefix, suffix } = places;
    const { before, after } = copies[row]!;
    if (isCopy(before, `${prefix}-`))
      return { ...places, prefix: prefix.slice(0, -before), reduplicant: prefix.slice(-before) };
    if (isCopy(after, `-${suffix}`))
      return { ...places, suffix: suffix.slice(after), reduplicant: suffix.slice(0, after) };
    return places;
  });
}

/** The chance of at least so many successes, by Chernoff's bound. */
function binomialTail(successes: number, trials: number, chance: number): number {
  if (successes <= trials * chance) return 1;
  const failures = trials - successes;
  const ofFailures = failures && failures * Math.log(((1 - chance) * trials) / failures);
  return Math.exp(successes * Math.log((chance * trials) / successes) + ofFailures);
}

/** A new sound that could be an ending: one that is added, or a vowel in place of another. */
function isInnovation(history: History): boolean {
  const [output, reflex] = [history.at(-2)!, history.at(-1)!];
  if (reflex === null || isTone(reflex) || history.slice(0, -1).includes(reflex)) return false;
  return output === null || (isVowel(output) && isVowel(reflex) && quality(output) !== quality(reflex));
}

const changeIn = (history: History) => history.slice(-2).join(">");

/** The place of a word's last sound, in the reflex or in what the laws give. */
export const lastPlaceIn = (histories: readonly History[]): number =>
  histories.findLastIndex((history) => history.at(-1) ?? history.at(-2));

/**
 * A last sound is an ending where several protoforms get it, the same change is much rarer inside words, and other
 * words that end alike do without it. `etyma` names each row's protoform.
 */
function withEndings(rows: readonly RowPlaces[], etyma: readonly string[]): RowPlaces[] {
  const ends = rows.flatMap(({ histories, suffix }, row) => {
    const at = lastPlaceIn(histories);
    if (at < 2 || suffix.length > 0) return [];
    const output = histories.flatMap((history) => history.at(-2) ?? []);
    return { row, at, history: histories[at]!, output };
  });
  const all = rows.flatMap(({ histories }) => histories);
  const changes = tally(all.filter(isInnovation).map(changeIn));
  const sounds = tally(all.map((history) => history.at(-2)!));
  const finals = tally(ends.map(({ output }) => output.at(-1)));
  const candidates = groupBy(
    ends.filter(({ history }) => isInnovation(history)),
    ({ history }) => changeIn(history),
  );

  const found = [...rows];
  for (const [change, group] of candidates) {
    const replaced = group[0]!.history.at(-2)!;
    const words = new Set(group.map(({ row }) => etyma[row])).size;
    if (words < MORPHOLOGY.fewestEndings) continue;
    const atEnd =
      replaced === null
        ? rows.length / (all.length + rows.length)
        : (finals.get(replaced) ?? 0) / sounds.get(replaced)!;
    const inside = changes.get(change)! - group.length;
    if (binomialTail(words, words + inside, atEnd) * candidates.size > GRADES.byChance) continue;
    const frameOf = ({ output }: (typeof ends)[number]) => `${output.slice(replaced === null ? -1 : -2)}`;
    const frames = new Set(group.map(frameOf));
    if (group.length > MORPHOLOGY.mostWithEnding * ends.filter((end) => frames.has(frameOf(end))).length)
      continue;
    for (const { row, at, history } of group) {
      const { histories } = rows[row]!;
      const replaces = histories.slice(at).flatMap(([sound]) => sound ?? []);
      found[row] = { ...rows[row]!, histories: histories.slice(0, at), suffix: [history.at(-1)!], replaces };
    }
  }
  return found;
}

/** The places of every row. */
export function placesIn(derivations: Derivations): RowPlaces[] {
  const { rows } = derivations;
  const places = rows.map((_, word) => placesOf(derivations, word));
  return withReduplicants(
    withEndings(
      places,
      rows.map(({ protoform }) => protoform),
    ),
  );
}
