import type { PairOptions, WordList } from "../formats/pairs.ts";
import { strataWith } from "./entering.ts";
import { allLawsOf, inSoundsOf, segmentsNamedBy } from "./own-letters.ts";
import type { Rule } from "./rule.ts";
import { namesSyllables } from "./rule.ts";
import type { RuleFile } from "./rule-file.ts";
import { checkCapitals } from "./rule-file.ts";
import { mapAdaptations, type Stratum } from "./stratum.ts";

// A word list and a rule file that were written apart must agree on what each letter means.

/** A y or a subscript digit that learned laws have as a sound stays one, whatever another list suggests. */
function soundsOf(file: RuleFile): string {
  const { reading, segments } = file;
  const named =
    segments || !reading.letters ? [...(segments ?? []), ...allLawsOf(file).flatMap(segmentsNamedBy)] : [];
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
export const withSyllablesOf = (file: RuleFile, list: WordList): WordList =>
  allLawsOf(file).some(namesSyllables)
    ? { ...list, reading: { ...list.reading, onsets: file.reading.onsets } }
    : list;

function inSoundsOfList(laws: readonly Rule[], file: RuleFile, reading: WordList["reading"]) {
  const known = new Set(file.reading.letters?.map(([written]) => written));
  return inSoundsOf(laws, {
    ...reading,
    letters: reading.letters?.filter(([written]) => !known.has(written)),
  });
}

/** The file's laws in the segments of the list. */
export function lawsFor(
  file: RuleFile,
  { pairs, reading }: Pick<WordList, "pairs" | "reading">,
): readonly Rule[] {
  checkCapitals(
    file,
    pairs.flatMap(({ protoform, reflex }) => [protoform, reflex]),
  );
  return inSoundsOfList(file.rules, file, reading);
}

/** The same for its layers of loans, with one for each stage at which the list has a word enter. */
export const strataFor = (
  file: RuleFile,
  { pairs, reading }: Pick<WordList, "pairs" | "reading">,
): Stratum[] =>
  mapAdaptations(
    strataWith(
      file,
      pairs.map(({ stratum }) => stratum),
    ),
    (laws) => inSoundsOfList(laws, file, reading),
  );
