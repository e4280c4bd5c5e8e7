import { evidentLetters, type ListOrigin, suggestTranscription } from "../formats/language-readings.ts";
import { lettersIn, spellingsOfLanguage, textOfCells } from "../formats/letters.ts";
import type { Reading } from "../formats/reading.ts";
import type { Segment } from "../phonology/word.ts";
import { mapSegments } from "./map-rule.ts";
import { notationFor } from "./notation.ts";
import type { Rule } from "./rule.ts";
import { testsOf, writtenBy } from "./rule.ts";
import type { RuleFile } from "./rule-file.ts";
import { mapAdaptations } from "./stratum.ts";

/** The segments that a law names. */
export const segmentsNamedBy = (rule: Rule): Segment[] => [
  ...testsOf(rule).flatMap((test) => (test.kind === "segment" ? test.segment : [])),
  ...writtenBy(rule),
];

/** The laws of the cascade, and those by which its loans were adapted. */
export const allLawsOf = ({ rules, strata = [] }: RuleFile): Rule[] => [
  ...rules,
  ...strata.flatMap(({ laws }) => laws),
];

/** Laws with each segment as a list with these letters would read it: `ā` is `aː` where a macron is length. */
export function inSoundsOf(rules: readonly Rule[], reading: Reading): readonly Rule[] {
  if (!reading.letters?.length) return rules;
  return rules.map((rule) => mapSegments(rule, notationFor(reading).segment));
}

/**
 * A file written by hand says nothing of how its words are spelled, so that is taken from the words. A learned
 * file, and one of version 1, stay as they are.
 */
export function withLettersOf(
  file: RuleFile,
  cells: readonly string[],
  origin: Omit<ListOrigin, "segmented">,
): RuleFile {
  const { reading, rules, strata } = file;
  if (reading.raw || !reading.fold) return file;
  const texts = [cells, allLawsOf(file).flatMap(segmentsNamedBy)].map(textOfCells);
  const isSettled = file.segments !== undefined || !reading.letters;
  if (reading.graphemes.length === 0)
    suggestTranscription(texts[0]!, reading.letters ?? [], origin.notices, "ruleFile");
  const evident = evidentLetters([texts[0]!], { ...reading, isSettled }, origin, "ruleFile");
  if (isSettled || !reading.letters) return file;
  const found = lettersIn(texts, [...reading.letters, ...evident]).filter(
    (letter) => !reading.letters!.includes(letter) && !reading.sounds.includes(letter[0].normalize("NFC")),
  );
  const own = { ...reading, letters: [...found, ...reading.letters] };
  const spellings = reading.graphemes.length > 0 ? [] : spellingsOfLanguage(texts, own);
  const inSounds = (laws: readonly Rule[]) => inSoundsOf(laws, { ...reading, letters: found });
  return {
    ...file,
    rules: inSounds(rules),
    ...(strata && { strata: mapAdaptations(strata, inSounds) }),
    reading: { ...own, spellings: reading.spellings ?? spellings },
  };
}
