import { checkLimit, LIMITS } from "../limits.ts";
import { hasFeatures, isVowel } from "../phonology/features.ts";
import { tokensOf, withStressOnVowels } from "../phonology/segmentation.ts";
import { stressMarkOf, withoutStress } from "../phonology/stress.ts";
import { isTone, type ToneNotation, toneIn } from "../phonology/tones.ts";
import { MORPHEME_BOUNDARY, type Segment, type Word } from "../phonology/word.ts";
import { spellingsIn } from "./cell.ts";
import { folded } from "./folding.ts";
import { type Grapheme, type GraphemeSplitter, splitterFor } from "./graphemes.ts";
import type { Note } from "./notices.ts";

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
};

export const DEFAULT_READING: Reading = {
  ignoreStress: false,
  raw: false,
  fold: true,
  sounds: "",
  segmented: false,
  tones: null,
  graphemes: [],
};

const BOUNDARIES = /[-+=_‐‑–<>◦]/u;
const SYLLABLE_BREAKS = /[.·‧‿]/u;
const MARKED = new RegExp(`${BOUNDARIES.source}|${SYLLABLE_BREAKS.source}|[ˈˌ]`, "u");
const EDGE_MARK = new RegExp(`(${BOUNDARIES.source}|${SYLLABLE_BREAKS.source})`, "u");
const JOINED_MARK = new RegExp(`\\S${EDGE_MARK.source}|${EDGE_MARK.source}\\S`, "u");
const ONE_LETTER = /^[ˈˌ]?\p{L}[\p{M}ːʰʲʷ]*$/u;
const LONGEST_SEGMENT = 4;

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
  const fold = (text: string) => (reading.fold ? folded(text, reading.sounds, note) : text);
  const plain = (text: string) => tokensOf(fold(text));
  const split = (text: string) =>
    reading.graphemes.length > 0 ? splitterOf(reading)(text, plain) : plain(text);
  if (!/\s/u.test(spelling)) return split(spelling);

  const parts = spelling.split(/\s+/u);
  if (parts.some((part) => isWord(part, reading))) {
    note("Read a space between words as a boundary");
    return parts.flatMap((part, i) => (i === 0 ? split(part) : [MORPHEME_BOUNDARY, ...split(part)]));
  }
  const cut = JOINED_MARK.test(spelling)
    ? parts.flatMap((part) => part.split(EDGE_MARK)).filter(Boolean)
    : parts;
  if (reading.graphemes.length === 0) return fold(cut.join(" ")).normalize("NFC").split(" ");
  // A segment that the list has already cut out is respelled, but never cut again.
  return cut.map((part) => splitterOf(reading)(` ${part} `, plain).join("")).filter(Boolean);
}

function withMarksRead(tokens: readonly string[], { sounds }: Reading, note: Note): Segment[] {
  const kept: string[] = [];
  for (const token of tokens)
    if (token.length > 1 || sounds.includes(token)) kept.push(token);
    else if (SYLLABLE_BREAKS.test(token)) note("Removed the dots between syllables");
    else if (!BOUNDARIES.test(token)) kept.push(token);
    else {
      if (token !== MORPHEME_BOUNDARY) note(`Read ${token} as a boundary between morphemes, not as a sound`);
      if (kept.at(-1) !== MORPHEME_BOUNDARY) kept.push(MORPHEME_BOUNDARY);
    }
  return withStressOnVowels(kept);
}

function wordOf(spelling: string, reading: Reading, note: Note): Word {
  const tokens = tokensIn(spelling, reading, note);
  const word =
    MARKED.test(spelling) || reading.graphemes.length > 0 ? withMarksRead(tokens, reading, note) : tokens;
  const { tones } = reading;
  if (tones === null) return word;
  return word.map((segment) => {
    const tone = isTone(segment) ? toneIn(tones, segment) : segment;
    if (tone !== segment)
      note(`Folded tones into ${tones}, such as ${toneIn(tones, "35")}`, "--no-fold keeps them as typed.");
    return tone;
  });
}

/** Most cells are only letters that need no folding. */
const PLAIN = new RegExp(`^[a-fh-zŋæøœðθβχɐ-ɿʀ-ʢ]{1,${LIMITS.wordLength}}$`, "u");
const isPlain = (cell: string, { graphemes }: Reading) => graphemes.length === 0 && PLAIN.test(cell);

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
    : spellingsIn(cell, reading.sounds, note, where)
        .map((spelling) => wordOf(spelling, reading, note))
        .filter((word) => word.some((segment) => segment !== MORPHEME_BOUNDARY));
  for (const word of words) checkLimit("wordLength", word.length, where);
  return words;
}

/** The word that some text spells: its first variant, without optional segments. Empty if it is missing. */
export const readForm = (text: string, reading: Reading): Word => readSpellings(text, reading)[0] ?? [];

/** A word as it is compared and printed: without boundaries, and without stress where that is ignored. */
export function shownForm(word: Word, { raw, ignoreStress }: Reading): Word {
  const hidden = (segment: Segment) =>
    segment === MORPHEME_BOUNDARY || (ignoreStress && stressMarkOf(segment) !== "");
  if (raw || !word.some(hidden)) return word;
  const sounds = word.filter((segment) => segment !== MORPHEME_BOUNDARY);
  return ignoreStress ? sounds.map(withoutStress) : sounds;
}
