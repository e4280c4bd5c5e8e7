import type { PairOptions, WordList } from "../formats/pairs.ts";
import { inSoundsOf } from "./own-letters.ts";
import type { Rule } from "./rule.ts";
import { namesSyllables } from "./rule.ts";
import type { RuleFile } from "./rule-file.ts";
import { checkCapitals } from "./rule-file.ts";

// A word list and a rule file that were written apart must agree on what each letter means.

/** The options under which a list is read as the rule file's forms are, but for those that are given. */
export const optionsFor = <Options extends PairOptions>(
  { reading }: RuleFile,
  options: Options,
): Options => ({
  ...options,
  fold: options.fold !== false && reading.fold,
  sounds: options.sounds ?? reading.sounds,
  stress: options.stress ?? (reading.ignoreStress ? "ignore" : undefined),
  graphemes: options.graphemes ?? reading.graphemes,
  letters: options.letters ?? (options.transcription ? [] : reading.letters),
});

/** Laws that name syllables find them as `apply` would, whatever clusters this list begins its words with. */
export const withSyllablesOf = ({ rules, reading: { onsets } }: RuleFile, list: WordList): WordList =>
  rules.some(namesSyllables) ? { ...list, reading: { ...list.reading, onsets } } : list;

/** The file's laws in the segments of the list. */
export function lawsFor(
  file: RuleFile,
  { pairs, reading }: Pick<WordList, "pairs" | "reading">,
): readonly Rule[] {
  checkCapitals(
    file,
    pairs.flatMap(({ protoform, reflex }) => [protoform, reflex]),
  );
  const known = new Set(file.reading.letters?.map(([written]) => written));
  return inSoundsOf(file.rules, {
    ...reading,
    letters: reading.letters?.filter(([written]) => !known.has(written)),
  });
}
