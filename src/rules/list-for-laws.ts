import type { PairOptions, WordList } from "../formats/pairs.ts";
import { inSoundsOf, segmentsNamedBy } from "./own-letters.ts";
import type { Rule } from "./rule.ts";
import { namesSyllables } from "./rule.ts";
import type { RuleFile } from "./rule-file.ts";
import { checkCapitals } from "./rule-file.ts";

// A word list and a rule file that were written apart must agree on what each letter means.

/** A y or a subscript digit that learned laws have as a sound stays one, whatever another list suggests. */
function soundsOf({ reading, rules, segments }: RuleFile): string {
  const named = segments || !reading.letters ? [...(segments ?? []), ...rules.flatMap(segmentsNamedBy)] : [];
  const isOpen = (sign: string) => !reading.letters?.some(([written]) => written.includes(sign));
  return [...new Set([...reading.sounds, ...(named.join("").match(/[y₀-₉]/gu) ?? []).filter(isOpen)])].join(
    "",
  );
}

/** The options under which a list is read as the rule file's forms are, but for those that are given. */
export function optionsFor<Options extends PairOptions>(file: RuleFile, options: Options): Options {
  const { reading } = file;
  return {
    ...options,
    fold: options.fold !== false && reading.fold,
    sounds: options.sounds ?? soundsOf(file),
    stress: options.stress ?? (reading.ignoreStress ? "ignore" : undefined),
    graphemes: options.graphemes ?? reading.graphemes,
    letters: options.letters ?? (options.transcription ? [] : reading.letters),
  };
}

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
