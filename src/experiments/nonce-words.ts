import { isVowel } from "../phonology/features.ts";
import { type Segment, spaced, type Word } from "../phonology/word.ts";
import { type Dice, times } from "./dice.ts";
import { CONSONANTS, VOWELS } from "./phones.ts";
import { distinctWords } from "./problem.ts";

/** Gives up to so many different words of one language, none of which exists. */
export type Coiner = (count: number, dice: Dice) => Word[];

const TRIES_PER_WORD = 40;

function collect(count: number, coin: () => Word | undefined): Word[] {
  const words = new Map<string, Word>();
  for (let tries = 0; tries < count * TRIES_PER_WORD && words.size < count; tries++) {
    const word = coin();
    if (word) words.set(spaced(word), word);
  }
  return [...words.values()];
}

/** Consonants and vowels in turn. The first and the last run are of consonants, and may be empty. */
function runsOf(word: Word): Word[] {
  const runs: Segment[][] = [[]];
  for (const segment of word) {
    if (isVowel(segment) === (runs.length % 2 === 1)) runs.push([]);
    runs.at(-1)!.push(segment);
  }
  return runs.length % 2 === 0 ? [...runs, []] : runs;
}

/**
 * Coins words as Wuggy does: each run of consonants or vowels follows the last as it does, at that place, in
 * some real word with as many syllables.
 */
export function coinerLike(list: readonly Word[]): Coiner {
  const words = distinctWords(list);
  const real = new Set(words.map(spaced));
  const templates = words.map(runsOf);
  const successors = new Map<string, Word[]>();
  const link = (length: number, at: number, run: Word) => `${length} ${at} ${spaced(run)}`;
  for (const runs of templates)
    for (let at = 1; at < runs.length; at++) {
      const key = link(runs.length, at, runs[at - 1]!);
      if (!successors.has(key)) successors.set(key, []);
      successors.get(key)!.push(runs[at]!);
    }
  return (count, dice) =>
    collect(count, () => {
      const template = dice.pick(templates);
      const runs = [template[0]!];
      for (let at = 1; at < template.length; at++)
        runs.push(dice.pick(successors.get(link(template.length, at, runs[at - 1]!))!));
      return real.has(spaced(runs.flat())) ? undefined : runs.flat();
    });
}

/** Each call invents a language: its sounds, and which of them may end a syllable. */
export const coinFreely: Coiner = (count, dice) => {
  const some = (phones: readonly Segment[], certain: number) =>
    phones.filter((_, rank) => rank < certain || dice.chance(1 - rank / (phones.length + 4)));
  const [consonants, vowels] = [some(CONSONANTS, 6), some(VOWELS, 3)];
  const codas = dice.sample(consonants, dice.between(0, 8));
  const syllable = () => [
    ...(dice.chance(0.9) ? [dice.pick(consonants)] : []),
    dice.pick(vowels),
    ...(codas.length > 0 && dice.chance(0.4) ? [dice.pick(codas)] : []),
  ];
  return collect(count, () => times(dice.between(1, 3), syllable).flat());
};
