import { readForms } from "../../host/word-files.ts";
import { Dice } from "../../src/experiments/dice.ts";
import { lingProblems } from "../../src/experiments/ling.ts";
import { coinerLike, coinFreely } from "../../src/experiments/nonce-words.ts";
import { PHONES } from "../../src/experiments/phones.ts";
import type { Problem } from "../../src/experiments/problem.ts";
import { smpProblems } from "../../src/experiments/smp.ts";
import type { FormsOptions } from "../../src/formats/forms.ts";
import { DEFAULT_READING, shownForm } from "../../src/formats/reading.ts";
import { InputError } from "../../src/input-error.ts";
import { seedFor } from "../../src/random.ts";

export type Algorithm = "smp" | "ling";

export interface SyntheticOptions extends FormsOptions {
  readonly count?: number;
  readonly seed?: number;
  /** Paths of word lists. SMP takes its phones from them, and LING coins words like theirs. */
  readonly words?: readonly string[];
  readonly onNotice?: (message: string) => void;
}

/** Whatever their seeds, training data and experiments draw from different streams. */
const STREAMS = { training: 0, test: 1 };
/** The longest environment of SMP has this many different phones. */
const FEWEST_PHONES = 3;

async function wordsAt(path: string, options: SyntheticOptions) {
  const { forms, notices } = await readForms(path, DEFAULT_READING, options);
  for (const notice of notices) options.onNotice?.(notice);
  const words = forms.map((form) => shownForm(form, { ...DEFAULT_READING, ignoreStress: true }));
  if (new Set(words.flat()).size < FEWEST_PHONES)
    throw new InputError(`${path} has fewer than ${FEWEST_PHONES} different sounds.`);
  return words;
}

/** Tasks of one random law each. A larger count begins with the tasks of a smaller one. */
export async function* syntheticProblems(
  algorithm: Algorithm,
  use: keyof typeof STREAMS,
  options: SyntheticOptions & { readonly count: number },
): AsyncGenerator<Problem> {
  const { count, seed = 0, words = [] } = options;
  const lists = await Promise.all(words.map((path) => wordsAt(path, options)));
  const dice = new Dice(2 * seedFor(seed) + STREAMS[use]);
  const problems =
    algorithm === "smp"
      ? smpProblems(lists.length > 0 ? [...new Set(lists.flat(2))].sort() : PHONES, dice)
      : lingProblems(lists.length > 0 ? lists.map(coinerLike) : [coinFreely], dice);
  for (let made = 0; made < count; made++) yield problems.next().value;
}
