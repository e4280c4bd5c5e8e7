import { InputError } from "../input-error.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import { isKnown } from "../phonology/features.ts";
import { withoutStress } from "../phonology/stress.ts";
import { isTone } from "../phonology/tones.ts";
import { MORPHEME_BOUNDARY, type Segment, type Word } from "../phonology/word.ts";
import { visible } from "./cell.ts";
import {
  checkLostCharacters,
  checkMisdecoding,
  digraphsIn,
  isSegmented,
  stressMarking,
  twinsIn,
  usualToneNotation,
} from "./conventions.ts";
import type { Grapheme } from "./graphemes.ts";
import type { WrittenPair } from "./lexicon.ts";
import { codePointOf, Notices } from "./notices.ts";
import type { Pair } from "./pair.ts";
import { DEFAULT_READING, type Reading, readSpellings, shownForm } from "./reading.ts";

export interface WordList {
  /** Reflexes are as they are compared. Protoforms keep their stress and boundaries, which laws can test. */
  readonly pairs: readonly Pair[];
  readonly reading: Reading;
  /** What was changed or skipped, with line numbers. */
  readonly notices: readonly string[];
}

export interface PairOptions {
  /** False keeps lookalikes and tone notations as typed. */
  readonly fold?: boolean;
  /** Characters that are sounds as typed, such as `?` or `'`. */
  readonly sounds?: string;
  /** By default stress is compared only where the list marks it evenly. */
  readonly stress?: "compare" | "ignore";
  readonly graphemes?: readonly Grapheme[];
  /** In place of `graphemes`, for reflexes in an orthography of their own. */
  readonly reflexGraphemes?: readonly Grapheme[];
}

/** What is known of rows that came from a file. */
export interface Origin {
  readonly name: string;
  readonly segmented: boolean;
  readonly notices: Notices;
}

function readingsFor(rows: readonly WrittenPair[], options: PairOptions, origin: Origin): [Reading, Reading] {
  const { fold = true, graphemes = [], reflexGraphemes = graphemes } = options;
  const declared = [...graphemes, ...reflexGraphemes].some(([spelling]) => spelling.includes("?")) ? "?" : "";
  const sounds = (options.sounds ?? "") + declared;
  checkMisdecoding(rows, origin.name);
  if (!sounds.includes("?")) checkLostCharacters(rows, origin.name);
  const [protoforms, reflexes] = [rows.map(({ protoform }) => protoform), rows.map(({ reflex }) => reflex)];
  const twins = fold ? twinsIn(rows, origin.notices).filter(([foreign]) => !sounds.includes(foreign)) : [];
  const tones = fold ? usualToneNotation([...protoforms, ...reflexes]) : null;
  const readingOf = (cells: readonly string[], profile: readonly Grapheme[]): Reading => {
    const segmented = origin.segmented || isSegmented(cells);
    const digraphs = segmented && fold ? digraphsIn(cells) : [];
    return {
      ...DEFAULT_READING,
      fold,
      sounds,
      segmented,
      tones,
      graphemes: [...new Map([...twins, ...digraphs, ...profile])],
    };
  };
  return [readingOf(protoforms, graphemes), readingOf(reflexes, reflexGraphemes)];
}

function ignoresStress(pairs: readonly Pair[], { stress }: PairOptions, notices: Notices): boolean {
  if (stress !== undefined) return stress === "ignore";
  const before = stressMarking(pairs.map(({ protoform }) => protoform));
  const after = stressMarking(pairs.map(({ reflex }) => reflex));
  if (after === "even" && before !== "uneven") return false;
  const cause = {
    none: "the reflexes mark none",
    uneven: "the reflexes mark it unevenly",
    even: "the protoforms mark it unevenly",
  }[after];
  if (before !== "none" || after !== "none")
    notices.add(
      `Stress is ignored when comparing with the reflex, since ${cause}`,
      undefined,
      "Laws can still test a protoform's stress.",
    );
  return true;
}

/** Names the symbols that have no features, and refuses an inventory past the limit. */
function surveyInventory(pairs: readonly Pair[], { sounds }: Reading, { name, notices }: Origin): void {
  const inventory = new Set<Segment>();
  const unknown = new Map<Segment, (number | undefined)[]>();
  for (const { protoform, reflex, otherProtoforms = [], otherReflexes = [], line } of pairs) {
    for (const word of [protoform, reflex, ...otherProtoforms, ...otherReflexes])
      for (const segment of word) {
        inventory.add(segment);
        if (isKnown(segment) || segment === MORPHEME_BOUNDARY || sounds.includes(segment)) continue;
        if (!unknown.has(segment)) unknown.set(segment, []);
        unknown.get(segment)!.push(line);
      }
    checkLimit("inventory", inventory.size, name);
  }
  const isLetter = (segment: Segment) => /^\p{L}/u.test(withoutStress(segment));
  const letters = [...unknown.keys()].filter(isLetter);
  const named =
    letters.length > 20
      ? `${letters.slice(0, 20).join(" ")} and ${letters.length - 20} more`
      : letters.join(" ");
  for (const [segment, lines] of unknown) {
    const what = isLetter(segment)
      ? `No features are known for ${named}, so each is a sound of its own, in no class`
      : `Kept the stray character ${segment} (${codePointOf(segment)}) as a segment with no features`;
    for (const line of lines) notices.add(what, line);
  }
}

/** In a list with hardly any tones, a digit is more likely the number of a homonym or a footnote. */
function surveyTones(pairs: readonly Pair[], notices: Notices): void {
  const toned = pairs.filter(({ protoform, reflex }) => protoform.some(isTone) || reflex.some(isTone));
  if (4 * toned.length < pairs.length)
    for (const { line } of toned) notices.add("Read a number as a tone, though few words have one", line);
}

/** Reads pairs that are already in memory, exactly as those of a file are read. */
export function wordListOf(
  rows: readonly WrittenPair[],
  options: PairOptions = {},
  origin: Origin = { name: "The word list", segmented: false, notices: new Notices() },
): WordList {
  const { name, notices } = origin;
  checkLimit("pairs", rows.length, name);
  const numbered = rows.map((row, i) => (row.line === undefined ? { ...row, line: i + 1 } : row));
  const where = (line?: number) => `${name}, line ${line}: a form`;
  // The long cells are tried first, so that one past a limit is refused before all the others are read.
  for (const { protoform, reflex, line } of numbered)
    for (const cell of [protoform, reflex])
      if (cell.length > LIMITS.wordLength) readSpellings(cell, DEFAULT_READING, undefined, where(line));
  const [ancestral, descended] = readingsFor(numbered, options, origin);

  let size = 0;
  const read = (cell: string, reading: Reading, line?: number) => {
    const spellings = readSpellings(cell, reading, notices.at(line), where(line));
    for (const word of spellings) size += word.length;
    checkLimit("listSegments", size, name);
    return spellings;
  };
  const written = numbered.flatMap(({ line, ...row }): Pair[] => {
    const [protoform, ...otherProtoforms] = read(row.protoform, ancestral, line);
    const [reflex, ...otherReflexes] = read(row.reflex, descended, line);
    if (!protoform || !reflex) {
      notices.add(`Skipped rows with no ${protoform ? "reflex" : "protoform"}`, line);
      return [];
    }
    const gloss = visible(row.gloss ?? "")
      .replace(/\s+/gu, " ")
      .normalize("NFC");
    return [
      {
        protoform,
        reflex,
        ...(otherProtoforms.length > 0 && { otherProtoforms }),
        ...(otherReflexes.length > 0 && { otherReflexes }),
        ...(gloss !== "" && { gloss }),
        line,
      },
    ];
  });
  if (written.length === 0) throw new InputError(`${name} has no row with both a protoform and a reflex.`);

  const reading = { ...ancestral, ignoreStress: ignoresStress(written, options, notices) };
  surveyInventory(written, reading, origin);
  surveyTones(written, notices);
  const shown = (word: Word) => shownForm(word, reading);
  const pairs = written.map((pair) => ({
    ...pair,
    reflex: shown(pair.reflex),
    ...(pair.otherReflexes && { otherReflexes: pair.otherReflexes.map(shown) }),
  }));
  return { pairs, reading, notices: notices.sentences };
}
