import { InputError } from "../input-error.ts";
import { isVowel } from "../phonology/features.ts";
import { tokensOf } from "../phonology/segmentation.ts";
import { stressMarkOf, withoutStress } from "../phonology/stress.ts";
import { isTone, notationOf, type ToneNotation } from "../phonology/tones.ts";
import type { Word } from "../phonology/word.ts";
import { isMissing } from "./cell.ts";
import { TWINS } from "./folding.ts";
import type { Grapheme } from "./graphemes.ts";
import type { WrittenPair } from "./lexicon.ts";
import { codePointOf, linesNamed, type Notices } from "./notices.ts";

// What only a whole list can show of how it is written.

/** Refuses a list in which `?` stands for the characters that a legacy code page could not hold. */
export function checkLostCharacters(rows: readonly WrittenPair[], name: string): void {
  const having = (pattern: RegExp) =>
    rows.filter((row) => [row.protoform, row.reflex].some((cell) => pattern.test(cell) && !isMissing(cell)));
  // At the end of a form it may be only doubt.
  if (having(/\?\p{L}|\p{L} \? \p{L}/u).length < Math.max(3, rows.length / 50)) return;
  const lost = having(/\?/u);
  const lines = lost.flatMap(({ line }) => line ?? []);
  throw new InputError(
    `${name}: ? stands inside the forms of ${lost.length} of ${rows.length} rows` +
      `${lines.length > 0 ? ` (${linesNamed(lines)})` : ""}, so characters were probably lost on saving. ` +
      `Save the original as UTF-8, or if ? is a sound, declare it with --sounds "?".`,
  );
}

/** The first byte of an IPA letter in UTF-8 and its second, as Windows-1252 shows them: ŋ is Å‹. */
const MISDECODED = /[ÃÄÅÉÊËÌÍÎ][\u0080-\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ“”•˜™š›œžŸ]/u;

/** Refuses a list that was once opened in the wrong encoding and saved so. */
export function checkMisdecoding(rows: readonly WrittenPair[], name: string): void {
  const garbled = rows.filter(
    ({ protoform, reflex }) => MISDECODED.test(protoform) || MISDECODED.test(reflex),
  );
  if (garbled.length < Math.max(3, rows.length / 50)) return;
  const { protoform, reflex, line } = garbled[0]!;
  throw new InputError(
    `${name}, line ${line}: ${MISDECODED.exec(protoform + reflex)![0]} and its like in ${garbled.length} rows are ` +
      "UTF-8 read in another encoding. Open the original as UTF-8 and save it again.",
  );
}

/** Whether most cells have spaces, and most of what stands between those is one segment. */
export function isSegmented(cells: readonly string[]): boolean {
  const sample = cells.slice(0, 400).map((cell) => cell.trim().split(/\s+/u, 50));
  const parts = sample.filter((cell) => cell.length > 1).flat();
  const single = parts.filter((part) => tokensOf(withoutStress(part)).length === 1);
  return (
    4 * sample.filter((cell) => cell.length > 1).length > 3 * sample.length &&
    2 * single.length > parts.length
  );
}

/** The segments of several letters in a segmented list, so that a word without spaces is cut alike. */
export function digraphsIn(cells: readonly string[]): Grapheme[] {
  const parts = new Set(
    cells
      .flatMap((cell) => (/\S\s+\S/u.test(cell) ? cell.normalize("NFC").split(/\s+/u) : []))
      .map(withoutStress),
  );
  return [...parts]
    .filter(
      (part) => /^[\p{L}\p{M}]{2,8}$/u.test(part) && tokensOf(part).length > 1 && tokensOf(part).length <= 4,
    )
    .sort()
    .map((part) => [part, part.replaceAll("g", "ɡ")]);
}

/** Greek and Cyrillic letters that have strayed into a list which otherwise writes their Latin twins. */
export function twinsIn(rows: readonly WrittenPair[], notices: Notices): Grapheme[] {
  const text = rows
    .map(({ protoform, reflex }) => protoform + reflex)
    .join("")
    .normalize("NFD");
  const found = [...TWINS].filter(([foreign, twin]) => text.includes(foreign) && text.includes(twin));
  const isLatin = (cell: string) => /\p{Script=Latin}/u.test(cell);
  return found.filter(([foreign, twin]) => {
    const cells = rows
      .flatMap(({ protoform, reflex, line }) => [protoform, reflex].map((cell) => ({ cell, line })))
      .filter(({ cell }) => cell.normalize("NFD").includes(foreign));
    if (!cells.every(({ cell }) => isLatin(cell) || cell.trim().length === 1)) return false;
    for (const { line } of cells)
      notices.add(
        `Read ${foreign} (${codePointOf(foreign)}) as ${twin}`,
        line,
        "--no-fold keeps it as typed.",
      );
    return true;
  });
}

/** The notation that most tones are in, if there are tones. */
export function usualToneNotation(cells: readonly string[]): ToneNotation | null {
  const counts = new Map<ToneNotation, number>();
  for (const cell of cells)
    if (/[\p{N}˥-˩]/u.test(cell))
      for (const tone of tokensOf(cell).filter(isTone))
        counts.set(notationOf(tone), (counts.get(notationOf(tone)) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0] ?? null;
}

const EVEN = 0.95;

/** Words of one syllable are often left unmarked, so they count neither way. */
export function stressMarking(words: readonly Word[]): "none" | "uneven" | "even" {
  const marked = (word: Word) => word.some((segment) => stressMarkOf(segment) !== "");
  if (!words.some(marked)) return "none";
  const long = words.filter((word) => word.filter(isVowel).length > 1);
  const judged = long.length > 0 ? long : words;
  return judged.filter(marked).length >= EVEN * judged.length ? "even" : "uneven";
}
