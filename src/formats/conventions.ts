import { tally } from "../grouping.ts";
import { InputError } from "../input-error.ts";
import { isVowel } from "../phonology/features.ts";
import { tokensOf } from "../phonology/segmentation.ts";
import { stressMarkOf, withoutStress } from "../phonology/stress.ts";
import type { Word } from "../phonology/word.ts";
import { isMissing } from "./cell.ts";
import { TWINS } from "./folding.ts";
import type { Grapheme } from "./graphemes.ts";
import { textOfCells, transcribed } from "./letters.ts";
import type { WrittenForm } from "./lexicon.ts";
import { codePointOf, linesNamed, type Notices } from "./notices.ts";
import { HOMOGRAPH_NUMBER } from "./reading.ts";
import type { Letter } from "./transcriptions.ts";

// What only a whole list can show of how it is written.

/** Refuses a list in which `?` stands for the characters that a legacy code page could not hold. */
export function checkLostCharacters(rows: readonly WrittenForm[], name: string): void {
  const having = (pattern: RegExp) => rows.filter(({ text }) => pattern.test(text) && !isMissing(text));
  // At the end of a form it may be only doubt.
  if (having(/\?\p{L}|\p{L} \? \p{L}/u).length < Math.max(3, rows.length / 100)) return;
  const lines = [...new Set(having(/\?/u).map(({ line }) => line))].sort((a, b) => a - b);
  throw new InputError(
    `${name}: ? stands inside the forms of ${lines.length} of ${new Set(rows.map(({ line }) => line)).size} rows` +
      ` (${linesNamed(lines)}), so characters were probably lost on saving. ` +
      `Save the original as UTF-8, or if ? is a sound, declare it with --sounds "?".`,
  );
}

/** The first byte of an IPA letter in UTF-8 and its second, as Windows-1252 shows them: ŋ is Å‹. */
const MISDECODED = /[ÃÄÅÉÊËÌÍÎ][\u0080-\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ“”•˜™š›œžŸ]/u;

/** Refuses a list that was once opened in the wrong encoding and saved so. */
export function checkMisdecoding(forms: readonly WrittenForm[], name: string): void {
  const garbled = forms.filter(({ text }) => MISDECODED.test(text)).sort((a, b) => a.line - b.line);
  const rows = new Set(garbled.map(({ line }) => line)).size;
  if (rows < Math.max(3, forms.length / 100)) return;
  const { text, line } = garbled[0]!;
  throw new InputError(
    `${name}, line ${line}: ${MISDECODED.exec(text)![0]} and its like in ${rows} rows are ` +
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
export function digraphsIn(cells: readonly string[], letters: readonly Letter[]): Grapheme[] {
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
    .map((part) => [part, transcribed(part, letters).replaceAll("g", "ɡ")]);
}

/** Greek and Cyrillic letters that have strayed into a list which otherwise writes their Latin twins. */
export function twinsIn(forms: readonly WrittenForm[], notices: Notices): Grapheme[] {
  const text = forms
    .map((form) => form.text)
    .join("")
    .normalize("NFD");
  const found = [...TWINS].filter(([foreign, twin]) => text.includes(foreign) && text.includes(twin));
  return found.filter(([foreign, twin]) => {
    const cells = forms.filter((form) => form.text.normalize("NFD").includes(foreign));
    // A transliteration in brackets does not make the form before it Latin.
    const isLatin = (cell: string) =>
      /\p{Script=Latin}/u.test(cell.replace(/ [([].*/u, "")) || cell.trim().length === 1;
    if (!cells.every((form) => isLatin(form.text))) return false;
    for (const { line } of cells)
      notices.add(
        `Read ${foreign} (${codePointOf(foreign)}) as ${twin}`,
        line,
        "--no-fold keeps it as typed.",
      );
    return true;
  });
}

/** Whether a language's digits number its homographs: few forms have one, and only as their last character. */
export function numbersHomographs(cells: readonly string[]): boolean {
  const numbered = cells
    .map((cell) => cell.trim())
    .filter((cell) => /[0-9⁰¹²³⁴-⁹]/u.test(textOfCells([cell])));
  const endsInOne = (cell: string) =>
    !/[0-9⁰¹²³⁴-⁹]/u.test(textOfCells([cell]).replace(HOMOGRAPH_NUMBER, ""));
  return numbered.length > 0 && 2 * numbered.length < cells.length && numbered.every(endsInOne);
}

/** A raised dot is length in Americanist work, and divides syllables in dictionaries. Refuses where neither shows. */
export function raisedDotIsLength(text: string, name: string): boolean {
  if (!text.includes("·")) return false;
  if (/·(?![ \p{L}])/u.test(text)) return true;
  const words = text.split("\n").map((form) => tokensOf(form));
  const afterConsonant = words.some((word) =>
    word.some((token, at) => token === "·" && !isVowel(word[at - 1] ?? "")),
  );
  const undivided = words.some((word) => !word.includes("·") && word.filter(isVowel).length > 1);
  if (afterConsonant || !undivided) return false;
  throw new InputError(
    `${name} has a raised dot after some vowels, which may be length or may divide syllables. ` +
      "For length give --transcription americanist, or in a rule file @letters ·=ː. For syllables type a full stop in its place.",
  );
}

/** In Lexibank's segments it marks nasality. Elsewhere it stands between variants. */
export const NASALITY = "∼";

/** That sign, if it ends some form of a list, where it can divide no variants. */
export function nasalityIn(forms: readonly WrittenForm[], notices: Notices): string {
  if (!forms.some(({ text }) => text.trimEnd().endsWith(` ${NASALITY}`))) return "";
  notices.add(`Read ${NASALITY} as a segment, as Lexibank marks nasality, and not as dividing variants`);
  return NASALITY;
}

const LABEL = /^\s*(\p{Lu}[\p{L}.-]*[\p{L}.])\s+(?=\*|\S{3})/u;

/** The cells less the name of their language, where most begin with it, as in `OE stān`. */
export function withoutLabels(forms: readonly WrittenForm[], notices: Notices): readonly WrittenForm[] {
  const labels = forms.map(({ text }) => LABEL.exec(text)?.[1]);
  const counts = tally(labels);
  const isLabel = (label?: string) => label !== undefined && counts.get(label)! > 1;
  if (2 * labels.filter(isLabel).length <= forms.length) return forms;
  return forms.map((form, at) => {
    if (!isLabel(labels[at])) return form;
    notices.add(`Left out the label ${labels[at]} before the form`, form.line);
    return { ...form, text: form.text.replace(LABEL, "") };
  });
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
