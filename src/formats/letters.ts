import { groupBy } from "../grouping.ts";
import { withMarksInOrder } from "../phonology/diacritics.ts";
import { isVowel } from "../phonology/features.ts";
import { CONTOUR, notationOf, TONE_NOTATIONS, toneIn } from "../phonology/tones.ts";
import type { Segment } from "../phonology/word.ts";
import { lookalikesIn } from "./folding.ts";

import type { Letter } from "./transcriptions.ts";
import { HABITS } from "./transcriptions.ts";

const NONE: readonly Letter[] = [];

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/gu, "\\$&");

/** Replaces all at once, the longest first. Of two entries for the same letters the first counts. */
function replacer(entries: readonly Letter[]): (text: string) => string {
  if (entries.length === 0) return (text) => text;
  const table = new Map(entries.toReversed().map(([from, to]) => [from.normalize("NFD"), to]));
  const keys = [...table.keys()].sort((a, b) => b.length - a.length);
  // The two letters under a tie bar are one sound, which no entry for one of them may split.
  const pattern = new RegExp(`(?<![\u0361\u035c])(?:${keys.map(escaped).join("|")})(?![\u0361\u035c])`, "gu");
  return (text) =>
    text
      .normalize("NFD")
      .replace(pattern, (found) => table.get(found)!)
      .normalize("NFC");
}

const readers = new WeakMap<readonly Letter[], (text: string) => string>();

/** Text with a list's own letters put into IPA. */
export function transcribed(text: string, letters = NONE): string {
  if (!readers.has(letters)) readers.set(letters, replacer(letters));
  return readers.get(letters)!(text);
}

const writers = new WeakMap<readonly Letter[], (segment: Segment) => string>();

/** A segment in a list's own letters. */
export function inLetters(segment: Segment, letters = NONE): string {
  if (letters.length === 0) return segment;
  if (!writers.has(letters)) {
    const reversed = letters.map(([written, ipa]): Letter => [ipa, written]);
    // A macron lengthens only a vowel.
    const [ofVowel, ofConsonant] = [reversed, reversed.filter(([, written]) => written !== "\u0304")].map(
      replacer,
    );
    const known = new Map<Segment, string>();
    writers.set(letters, (sound) => {
      if (!known.has(sound)) known.set(sound, (isVowel(sound) ? ofVowel! : ofConsonant!)(sound));
      return known.get(sound)!;
    });
  }
  return writers.get(letters)!(segment);
}

/** The cells of one language as one text in NFD, less any remarks in brackets. */
export const textOfCells = (cells: readonly string[]): string =>
  cells
    .join("\n")
    .replace(/ [(‘“[][^\n]*/gu, "")
    .normalize("NFD");

const occurrences = (text: string, letters: string) => text.split(letters.normalize("NFD")).length - 1;

/** Whether a text has the sound in IPA too, so that the letter must stand for something else. */
const hasBoth = (text: string, [written, ipa]: Letter) =>
  text.includes(written) &&
  (ipa === "ː" ? /[aeiouyæøœɛɔə]\p{M}*[ː:]/u.test(text) : text.replaceAll(written, "").includes(ipa));

/** The letters of other traditions that these languages use, where none of them needs one for a contrast. */
function habitsIn(texts: readonly string[]): Letter[] {
  const used = HABITS.filter((group) =>
    group.some(([written]) => texts.some((text) => text.includes(written))),
  ).flat();
  const hasRival = ([written, ipa]: Letter) =>
    used.some(
      ([other, sound]) =>
        sound === ipa &&
        other !== written &&
        texts.some((text) => text.includes(written) && text.includes(other)),
    );
  return used.filter((letter) => !hasRival(letter) && !texts.some((text) => hasBoth(text, letter)));
}

/** One notation for the pitches of a list that has several. A category such as ³ is never taken for a pitch. */
function toneLetters(texts: readonly string[]): Letter[] {
  const tones = [...new Set(texts.flatMap((text) => text.match(new RegExp(CONTOUR, "gu")) ?? []))];
  const numbered = tones.filter((tone) => notationOf(tone) !== "letters");
  const notation = numbered.some((tone) => notationOf(tone) === "superscripts") ? "superscripts" : "digits";
  const hasPitches = numbered.some((tone) => /^[1-5]{2,}$/u.test(tone.normalize("NFKC")));
  return tones
    .filter(
      (tone) => notationOf(tone) !== notation && (numbered.includes(tone) || (hasPitches && tone.length > 1)),
    )
    .map((tone) => [tone, toneIn(notation, tone)]);
}

const SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉";

/** A subscript digit is an index, as in h₂, unless the list has contours in them or ends most words with one. */
function subscriptTones(texts: readonly string[]): Letter[] {
  const hasTones = (text: string) =>
    /[₀-₉]{2}/u.test(text) || 2 * (text.match(/(?<!h)[₀-₉]$/gmu)?.length ?? 0) > occurrences(text, "\n") + 1;
  if (!texts.some((text) => /[₀-₉]/u.test(text) && hasTones(text))) return [];
  return [...SUBSCRIPTS].map((digit, level) => [digit, TONE_NOTATIONS.superscripts[level]!]);
}

/** The marks for voiceless, syllabic and non-syllabic stand above a letter that has no room below. */
const MARKS_ABOVE: Readonly<Record<string, string>> = {
  "\u030a": "\u0325",
  "\u030d": "\u0329",
  "\u0311": "\u032f",
};

/** Sounds that a list writes with such a mark above in some words, and below in others. */
function marksAbove(texts: readonly string[]): Letter[] {
  const above = new Set(
    texts.flatMap((text) => text.match(/(?![aAuU]\u030a)\p{L}[\u030a\u030d\u0311]/gu) ?? []),
  );
  return [...above]
    .sort()
    .map((written): Letter => [written, written.slice(0, -1) + MARKS_ABOVE[written.at(-1)!]])
    .filter(([, below]) => texts.some((text) => text.includes(below)));
}

/** Affricates that one language writes as a segment with no tie bar, and another with one. */
function untiedLetters(texts: readonly string[], others: readonly Letter[]): Letter[] {
  const tied = new Set(
    [...texts, ...others.map(([, ipa]) => ipa)].flatMap((text) => text.match(/.\u0361./gu) ?? []),
  );
  return [...tied]
    .map((ipa): Letter => [ipa.replace("\u0361", ""), ipa])
    .filter(([written]) => texts.some((text) => new RegExp(`(?:^| )${escaped(written)} `, "mu").test(text)));
}

/** Of the ways to write each sound, the one that a text has most, or failing that the next text. */
function preferred(letters: readonly Letter[], texts: readonly string[]): Letter[] {
  const others = letters.filter(([written, ipa]) => written !== ipa);
  return [...groupBy(others, ([, ipa]) => ipa)].map(([ipa, group]) => {
    // Where y is the glide, the vowel y cannot be written as itself.
    const isTaken = others.some(([written]) => written === ipa);
    const ways: Letter[] = isTaken ? group : [...group, [ipa, ipa]];
    const kin = HABITS.find((habit) => habit.some(([written]) => written === group[0]![0])) ?? [];
    for (const text of texts) {
      const counts = ways.map(([written]) => occurrences(text, written));
      if (counts.some(Boolean)) return ways[counts.indexOf(Math.max(...counts))]!;
      if (kin.some(([written]) => text.includes(written))) return group[0]!;
      if (kin.some(([, sound]) => text.includes(sound))) return isTaken ? group[0]! : [ipa, ipa];
    }
    return group[0]!;
  });
}

/**
 * The letters that a list's languages use in place of IPA, given their texts, the ancestor's first. Those that
 * laws are printed with come first.
 */
export function lettersIn(texts: readonly string[], given: readonly Letter[] = NONE): Letter[] {
  const isFree = ([written]: Letter) => !given.some(([taken]) => taken === written);
  const subscripts = subscriptTones(texts);
  const tones = toneLetters(
    subscripts.length > 0 ? texts.map((text) => transcribed(text, subscripts)) : texts,
  );
  const found = [
    ...given,
    ...[...habitsIn(texts), ...subscripts, ...tones, ...marksAbove(texts)].filter(isFree),
  ];
  const all = [...found, ...untiedLetters(texts, found)];
  const first = preferred(all, texts);
  return [...first, ...all.filter((letter) => !first.includes(letter))];
}

/** How the first of these languages writes each sound that is not plain IPA there, lookalikes included. */
export function spellingsOfLanguage(
  texts: readonly string[],
  {
    letters = NONE,
    sounds,
    fold,
  }: { readonly letters?: readonly Letter[]; readonly sounds: string; readonly fold: boolean },
): Letter[] {
  const typed = new Map<string, Letter>();
  if (fold)
    for (const text of texts) {
      const rest = transcribed(text, letters);
      for (const letter of lookalikesIn(rest, sounds)) typed.set(letter.join(), letter);
    }
  const plain = preferred([...letters, ...typed.values()], texts).filter(([written, ipa]) => written !== ipa);
  // Where a segment's diacritics are typed in another order than the usual, the whole of it is listed.
  const marked = [...new Set(texts[0]!.match(/\p{L}[\p{M}ʲʷˠˤˁʼˀʰʱːˑ˞]{2,}/gu))].flatMap(
    (written): Letter[] => {
      const ipa = withMarksInOrder(transcribed(written, letters));
      const usual = inLetters(ipa, plain).normalize("NFD");
      return occurrences(texts[0]!, usual) < occurrences(texts[0]!, written) ? [[written, ipa]] : [];
    },
  );
  return [...marked, ...plain];
}
