import { ancestorIn } from "../../formats/lexicon.ts";
import { parseLexicon } from "../../formats/parse-lexicon.ts";
import { readForm, shownForm } from "../../formats/reading.ts";
import type { Source } from "../../formats/source.ts";
import { InputError } from "../../input-error.ts";
import { checkLimit } from "../../limits.ts";
import { isVowel } from "../../phonology/features.ts";
import type { Word } from "../../phonology/word.ts";
import { type CellOptions, readCells } from "../hidden/read-cells.ts";
import type { Sample } from "./sample.ts";
import { type SyllabifiedForm, syllabifierFor } from "./syllables.ts";

export interface SampleOptions extends CellOptions {
  /** A consistent and an inconsistent word, each pair as `"wofefe,wofewo"` or `["wofefe", "wofewo"]`. */
  readonly tests?: readonly (string | readonly string[])[];
  /** The column of words, in a table that has several. */
  readonly from?: string;
}

const SYLLABLE_BREAK = /[\s.·-]+/u;

const unbroken = (text: string) => text.split(SYLLABLE_BREAK).join("") || text;

/** Reads a list of words, and the test words in the same spelling. */
export async function readSample(source: Source, options: SampleOptions = {}) {
  const lexicon = await parseLexicon(source, options, "forms");
  const cells = lexicon.formsOf(ancestorIn(lexicon, options));
  checkLimit("hiddenForms", cells.length, lexicon.name);
  const joined = cells.map((cell) => ({ ...cell, text: unbroken(cell.text) }));
  const { forms, reading } = readCells(joined, { ...options, stress: options.stress ?? "ignore" }, lexicon);
  const read = (text: string) => shownForm(readForm(unbroken(text), reading), reading);
  const syllabify = syllabifierFor(forms.filter((form) => form !== null));

  /** The writer's own breaks stand, unless they only set the segments apart. */
  function syllablesOf(text: string, whole: Word): SyllabifiedForm {
    const pieces = text
      .split(SYLLABLE_BREAK)
      .map(read)
      .filter(({ length }) => length > 0);
    const marked =
      pieces.length > 1 &&
      pieces.every((piece) => piece.some(isVowel)) &&
      pieces.flat().length === whole.length;
    return marked ? pieces : syllabify(whole);
  }

  const words = cells.flatMap(({ text }, at) => (forms[at] ? [syllablesOf(text, forms[at])] : []));
  const tests = (options.tests ?? []).map((pair) => {
    const texts = typeof pair === "string" ? pair.split(",") : pair;
    if (texts.length !== 2 || texts.some((text) => read(text).length === 0))
      throw new InputError(
        `--test ${texts} should be two words with a comma between them, such as wofefe,wofewo.`,
      );
    const [consistent, inconsistent] = texts.map((text) => syllablesOf(text, read(text)));
    return { consistent: consistent!, inconsistent: inconsistent! };
  });
  const sample: Sample = { words, tests };
  return { sample, notices: lexicon.notices.sentences };
}
