import { checkLimit, LIMITS } from "../limits.ts";
import { withMarksInOrder } from "../phonology/diacritics.ts";
import { hasFeatures, isVowel } from "../phonology/features.ts";
import { tokensOf, withStressOnVowels } from "../phonology/segmentation.ts";
import { stressMarkOf, withoutStress } from "../phonology/stress.ts";
import type { Onsets } from "../phonology/syllables.ts";
import { isTone, type ToneNotation, toneIn } from "../phonology/tones.ts";
import { isMark, MORPHEME_BOUNDARY, type Segment, SYLLABLE_DOT, type Word } from "../phonology/word.ts";
import { spellingsIn } from "./cell.ts";
import { folded } from "./folding.ts";
import { type Grapheme, type GraphemeSplitter, splitterFor, withMarksCarried } from "./graphemes.ts";
import { inLetters, transcribed } from "./letters.ts";
import { withTokensRead } from "./lexibank-tokens.ts";
import type { Note } from "./notices.ts";
import type { Letter } from "./transcriptions.ts";

/** How text becomes words. It is saved with the rules, so that `apply` reads new words as the list was read. */
export type Reading = {
  /** Stress is left out when forms are compared and printed. Laws can still test it. */
  readonly ignoreStress: boolean;
  /** Each character is a segment, and nothing else is done. */
  readonly raw: boolean;
  /** Lookalikes are read as the IPA signs that they stand for. */
  readonly fold: boolean;
  /** Characters that are sounds as typed, though they look like punctuation or like another sign. */
  readonly sounds: string;
  /** Spaces always divide segments. Otherwise those between whole syllables divide words. */
  readonly segmented: boolean;
  /** The notation into which all tones are put. */
  readonly tones: ToneNotation | null;
  readonly graphemes: readonly Grapheme[];
  /**
   * The list's own letters, which forms and laws may be written in. Files of version 1 have none, and in them the
   * order of diacritics tells segments apart.
   */
  readonly letters?: readonly Letter[];
  /** The letters in which derived forms are written: the daughter's. */
  readonly spellings?: readonly Letter[];
  /** A digit that ends a form tells homographs apart, and is no tone. */
  readonly numbered?: boolean;
  readonly onsets?: Onsets;
};

export const DEFAULT_READING: Reading = {
  ignoreStress: false,
  raw: false,
  fold: true,
  sounds: "",
  segmented: false,
  tones: null,
  graphemes: [],
  letters: [],
};

const BOUNDARIES = /[-+=_‐‑–<>◦]/u;
const SYLLABLE_BREAKS = /[.·‧‿]/u;
const MARKED = new RegExp(`${BOUNDARIES.source}|${SYLLABLE_BREAKS.source}|[ˈˌ]`, "u");
const EDGE_MARK = new RegExp(`(${BOUNDARIES.source}|${SYLLABLE_BREAKS.source})`, "u");
const JOINED_MARK = new RegExp(`\\S${EDGE_MARK.source}|${EDGE_MARK.source}\\S`, "u");
const ONE_LETTER = /^[ˈˌ]?\p{L}[\p{M}ːʰʲʷ]*$/u;
const LONGEST_SEGMENT = 4;
export const HOMOGRAPH_NUMBER = /(?<=[\p{L}\p{M}]) ?[1-9¹²³⁴-⁹]$/u;

const splitters = new WeakMap<readonly Grapheme[], GraphemeSplitter>();

function splitterOf({ graphemes }: Reading): GraphemeSplitter {
  if (!splitters.has(graphemes)) splitters.set(graphemes, splitterFor(graphemes));
  return splitters.get(graphemes)!;
}

/** Whether what stands between two spaces is a word, such as `fale`, and not a segment, such as `ts` or `ai`. */
function isWord(token: string, { segmented }: Reading): boolean {
  if (token.length === 1 || ONE_LETTER.test(token)) return false;
  const sounds = tokensOf(token.replaceAll(":", "ː")).filter((sound) =>
    /[\p{L}\p{N}˥-˩]/u.test(withoutStress(sound)),
  );
  if (sounds.length > LONGEST_SEGMENT) return true;
  if (segmented || sounds.length < 2) return false;
  const offglide = (sound: Segment) => isVowel(sound) || hasFeatures(sound, { cons: false, son: true });
  return sounds.some(isTone) || (sounds.some(isVowel) && !(isVowel(sounds[0]!) && sounds.every(offglide)));
}

function tokensIn(spelling: string, reading: Reading, note: Note): string[] {
  const fold = (typed: string) => {
    const text = transcribed(typed, reading.letters);
    return reading.fold ? folded(text, reading.sounds, note) : text;
  };
  const plain = (text: string) => tokensOf(fold(text));
  const split = (text: string) =>
    reading.graphemes.length > 0 ? splitterOf(reading)(text, plain) : plain(text);
  if (!/\s/u.test(spelling)) return split(spelling);

  const parts = spelling.split(/\s+/u);
  if (parts.some((part) => isWord(transcribed(part, reading.letters), reading))) {
    note("Read a space between words as a boundary");
    return parts.flatMap((part, i) => (i === 0 ? split(part) : [MORPHEME_BOUNDARY, ...split(part)]));
  }
  const cut = JOINED_MARK.test(spelling)
    ? parts
        .flatMap((part) =>
          EDGE_MARK.test(transcribed(part, reading.letters)) ? part.split(EDGE_MARK) : part,
        )
        .filter(Boolean)
    : parts;
  if (reading.graphemes.length === 0) return fold(cut.join(" ")).normalize("NFC").split(" ");
  // A segment that the list has already cut out is respelled, but never cut again.
  return cut.map((part) => splitterOf(reading)(` ${part} `, plain).join("")).filter(Boolean);
}

function withMarksRead(tokens: readonly string[], { sounds }: Reading, note: Note): Segment[] {
  const kept: string[] = [];
  for (const token of tokens)
    if (token.length > 1 || sounds.includes(token)) kept.push(token);
    else if (token === "‿") note("Removed the tie between syllables");
    else if (SYLLABLE_BREAKS.test(token)) {
      if (kept.length > 0 && kept.at(-1) !== SYLLABLE_DOT) kept.push(SYLLABLE_DOT);
    } else if (!BOUNDARIES.test(token)) kept.push(token);
    else {
      if (token !== MORPHEME_BOUNDARY) note(`Read ${token} as a boundary between morphemes, not as a sound`);
      if (kept.at(-1) !== MORPHEME_BOUNDARY) kept.push(MORPHEME_BOUNDARY);
    }
  return withStressOnVowels(kept.at(-1) === SYLLABLE_DOT ? kept.slice(0, -1) : kept);
}

/** The one segment for all the ways to type it. */
export function normalSegment(segment: Segment, { tones, letters, fold }: Reading): Segment {
  if (tones && isTone(segment)) return toneIn(tones, segment);
  return letters && fold ? withMarksInOrder(segment) : segment;
}

function wordOf(typed: string, reading: Reading, note: Note): Word {
  const spelling = reading.numbered ? typed.replace(HOMOGRAPH_NUMBER, "") : typed;
  if (spelling !== typed)
    note("Left out a number that tells homographs apart", '--sounds "123" keeps it as a tone.');
  const split = tokensIn(spelling, reading, note);
  const tokens = reading.graphemes.length > 0 ? withMarksCarried(split) : split;
  const word =
    MARKED.test(spelling) || reading.graphemes.length > 0 || reading.letters?.length
      ? withMarksRead(tokens, reading, note)
      : tokens;
  return word.map((segment) => normalSegment(segment, reading));
}

/** Most cells are only letters that need no folding. */
const PLAIN = new RegExp(`^[a-fh-zŋæøœðθβχɐ-ɿʀ-ʢ]{1,${LIMITS.wordLength}}$`, "u");
const isPlain = (cell: string, { graphemes, letters }: Reading) =>
  graphemes.length === 0 && !letters?.length && PLAIN.test(cell);

const silently: Note = () => {};

/** Every spelling of a cell, the plainest first. None if the form is missing. `where` names it in a refusal. */
export function readSpellings(
  cell: string,
  reading: Reading,
  note: Note = silently,
  where = "A form",
): Word[] {
  if (!reading.raw && isPlain(cell, reading)) return [cell.split("")];
  const words = reading.raw
    ? [[...cell]]
    : spellingsIn(withTokensRead(cell, reading, note), reading.sounds, note, where)
        .map((spelling) => wordOf(spelling, reading, note))
        .filter((word) => !word.every(isMark));
  for (const word of words) checkLimit("wordLength", word.length, where);
  return words;
}

/** The word that some text spells: its first variant, without optional segments. Empty if it is missing. */
export const readForm = (text: string, reading: Reading): Word => readSpellings(text, reading)[0] ?? [];

/** A word as it is compared and printed: without boundaries, and without stress where that is ignored. */
export function shownForm(word: Word, { raw, ignoreStress }: Reading): Word {
  const hidden = (segment: Segment) => isMark(segment) || (ignoreStress && stressMarkOf(segment) !== "");
  if (raw || !word.some(hidden)) return word;
  const sounds = word.filter((segment) => !isMark(segment));
  return ignoreStress ? sounds.map(withoutStress) : sounds;
}

/** A form in the letters of the daughter language. */
export const spelledForm = (word: Word, { spellings }: Reading): Word =>
  spellings?.length ? word.map((segment) => inLetters(segment, spellings)) : word;

/** A form in the letters of the laws, which are the ancestor's where it has the sound. */
export const letteredForm = (word: Word, { letters }: Reading): Word =>
  letters?.length ? word.map((segment) => inLetters(segment, letters)) : word;
