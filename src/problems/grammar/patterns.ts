import { InputError } from "../../input-error.ts";
import { checkLimit } from "../../limits.ts";
import type { Word } from "../../phonology/word.ts";
import { seedFor, weightedOrder } from "../../random.ts";
import type { Sample } from "./sample.ts";

/** The patterns of Ellis et al.'s Fig. S4, each with the one that it is tested against by default. */
export const RIVALS: Readonly<Record<string, string>> = {
  AAB: "ABB",
  ABA: "ABB",
  ABB: "ABA",
  AAx: "AAB",
  AxA: "ABA",
};

const TEST_PAIRS = 15;

const SYLLABLES: readonly Word[] = [..."ptkbdɡfsvzmnlwj"].flatMap((onset) =>
  [..."aeiou"].map((vowel) => [onset, vowel]),
);

function checkPattern(pattern: string): void {
  if (!/^[A-Za-z]{2,6}$/.test(pattern) || pattern === pattern.toLowerCase())
    throw new InputError(
      `Cannot read the pattern ${pattern}. Write 2 to 6 letters, one at least a capital, such as ABB or AxA: ` +
        "a capital is any syllable, and a small letter is the same syllable in every word.",
    );
}

/**
 * Invents words of a pattern, and pairs of test words from other syllables, as experiments with infants do.
 * With one seed, a longer sample begins with the words of a shorter one.
 */
export function sampleOf(pattern: string, against: string | undefined, size: number, seed: number): Sample {
  checkLimit("hiddenForms", size, "The sample");
  checkPattern(pattern);
  if (against !== undefined) checkPattern(against);
  const shuffled = (pool: readonly Word[], ...place: number[]) =>
    weightedOrder(pool, () => 1, seedFor(seed, ...place));
  const stock = shuffled(SYLLABLES);
  const constants = [...new Set(`${pattern}${against ?? ""}`.match(/[a-z]/g))];
  const free = stock.slice(constants.length);
  const half = Math.floor(free.length / 2);
  const variables = [...new Set(`${pattern}${against ?? ""}`.match(/[A-Z]/g))];
  const wordOf = (letters: string, drawn: readonly Word[]) =>
    [...letters].map((letter) => stock[constants.indexOf(letter)] ?? drawn[variables.indexOf(letter)]!);
  const words = Array.from({ length: size }, (_, at) =>
    wordOf(pattern, shuffled(free.slice(0, half), 1, at)),
  );
  if (against === undefined) return { words, tests: [] };
  const tests = Array.from({ length: TEST_PAIRS }, (_, at) => {
    const drawn = shuffled(free.slice(half), 2, at);
    return { consistent: wordOf(pattern, drawn), inconsistent: wordOf(against, drawn) };
  });
  return { words, tests };
}
