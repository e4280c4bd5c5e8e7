import { inLetters } from "../../formats/letters.ts";
import { type Reading, readForm, shownForm, type spelledForm } from "../../formats/reading.ts";
import { InputError } from "../../input-error.ts";
import { changeFeatures } from "../../phonology/feature-change.ts";
import { isVowel } from "../../phonology/features.ts";
import { stressMarkOf, withoutStress } from "../../phonology/stress.ts";
import { MORPHEME_BOUNDARY, type Segment, SYLLABLE_DOT, type Word } from "../../phonology/word.ts";
import type { Rule } from "../rule.ts";
import { testsOf, writtenBy } from "../rule.ts";
import type { RuleFile } from "../rule-file.ts";
import type { Alphabet } from "./direct-step.ts";
import { signsPlace, starOf } from "./places.ts";
import { type Mapping, mappingSteps, type Part, type Step } from "./step.ts";

/** What a keyboard has for a sign, where that does not depend on the letters around it. */
const TYPED = [
  ["ɡ", "g"],
  ["ː", ":"],
  ["ʔ", "ʻ"],
] as const;

export const namesBoundary = (rule: Rule): boolean => testsOf(rule).some(({ kind }) => kind === "boundary");

/** The segments that the laws test for before any law writes them, and so expect in their input. */
export function expectedBy(rules: readonly Rule[]): Segment[] {
  const written = new Set<Segment>();
  return rules.flatMap((rule) => {
    const tested = testsOf(rule).flatMap((test) =>
      test.kind === "segment" ? [test.segment, changeFeatures(test.segment, test.features ?? {})] : [],
    );
    const expected = tested.filter((segment) => !written.has(segment));
    for (const segment of writtenBy(rule)) written.add(segment);
    return expected;
  });
}

/** Where some vowels bear a stress, any may. */
export function withAllStresses(segments: readonly Segment[]): Segment[] {
  const marks = new Set(segments.map(stressMarkOf)).add("");
  const vowels = segments.filter(isVowel).map(withoutStress);
  return [...new Set([...segments, ...[...marks].flatMap((mark) => vowels.map((vowel) => mark + vowel))])];
}

/**
 * What each symbol of a written word is read as. A tool takes the longest symbol that it knows of,
 * so a digraph that only the laws write must be taken apart again.
 */
export function spellingsOf({ reading }: RuleFile, sounds: readonly Segment[], written: readonly Segment[]) {
  const spellings = new Map<Segment, Word>(sounds.map((sound) => [sound, [sound]]));
  if (reading.raw) return spellings;
  const graphemes = reading.graphemes.map(([spelling]) => spelling.normalize("NFC"));
  if (graphemes.some((spelling) => /^\^.|.\$$/u.test(spelling)))
    throw new InputError(
      "An export cannot read a grapheme that is tied to an edge. Take out those @grapheme lines.",
    );
  for (const sound of sounds) {
    const read = graphemes.length > 0 ? readForm(sound, reading) : [];
    if (read.length === 1) spellings.set(sound, read);
    const own = [sound, inLetters(sound, reading.letters)];
    for (const typed of [
      ...own,
      ...own.map((text) => TYPED.reduce((now, [sign, key]) => now.replaceAll(sign, key), text)),
    ])
      if (!spellings.has(typed) && readForm(typed, reading).join(" ") === sound)
        spellings.set(typed, [sound]);
  }
  for (const symbol of written.filter((segment) => !spellings.has(segment) && !/\s/u.test(segment))) {
    const read = readForm(symbol, reading);
    if (read.length > 1 && !read.includes(MORPHEME_BOUNDARY)) spellings.set(symbol, read);
  }
  for (const grapheme of graphemes) spellings.set(grapheme, readForm(grapheme, reading));
  return spellings;
}

/** A stress mark is written before its syllable, and belongs to the vowel. */
function stressSteps(marks: readonly string[], { sounds, dividers }: Alphabet): Step[] {
  const onset = starOf({ sounds: sounds.filter((sound) => !isVowel(sound)), signs: dividers });
  const vowels = sounds.filter((sound) => isVowel(sound) && !stressMarkOf(sound));
  return [
    ...marks.flatMap((mark) =>
      mappingSteps(
        vowels.map((vowel) => [vowel, [mark + vowel]]),
        [{ left: [onset, signsPlace(mark)], right: [] }],
      ),
    ),
    ...mappingSteps(marks.map((mark) => [mark, []])),
  ];
}

/** Dots in a row are one, and a dot at the edge of a word is none. */
const dotSteps = (): Step[] =>
  [
    { left: [], right: [{ ...signsPlace(SYLLABLE_DOT), edge: true }] },
    { left: [{ sounds: [], edge: true }], right: [] },
  ].flatMap((sides) => mappingSteps([[SYLLABLE_DOT, []]], [sides]));

export const readingPart = (spellings: Mapping, stresses: readonly string[], alphabet: Alphabet): Part => ({
  name: "reading",
  title: "Words are read as Verner reads them",
  steps: [
    ...mappingSteps(spellings),
    ...(alphabet.dividers.includes(SYLLABLE_DOT) ? dotSteps() : []),
    ...stressSteps(stresses, alphabet),
  ],
});

/** `spelled` puts a form into the letters of the daughter, or into those of the laws. */
export const printingSteps = (reading: Reading, alphabet: Alphabet, spelled: typeof spelledForm): Step[] =>
  mappingSteps(
    [...alphabet.sounds, ...alphabet.dividers].map((symbol) => [
      symbol,
      spelled(shownForm([symbol], reading), reading),
    ]),
  );
