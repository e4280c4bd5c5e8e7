import { InputError } from "../input-error.ts";
import { checkLimit } from "../limits.ts";
import type { Word } from "../phonology/word.ts";
import { visible } from "./cell.ts";
import { checkMisdecoding, withoutLabels } from "./conventions.ts";
import type { Cells } from "./forms.ts";
import { headingOf, nameKey } from "./header.ts";
import { ancestorIn, daughterIn, hasOnlyNumbers, type Language, type Lexicon } from "./lexicon.ts";
import { Notices } from "./notices.ts";
import { type Reading, readSpellings } from "./reading.ts";
import { surveySymbols } from "./symbols.ts";

/** A row of a dictionary, or of a list of protoforms. */
export interface Headword {
  /** None where the row has no form, or is marked as a loan. */
  readonly spellings: readonly Word[];
  readonly gloss?: string;
}

/** A row as a program gives it. */
export type WrittenHeadword = string | { readonly form: string; readonly gloss?: string };

const isEnglish = ({ name }: Language) => nameKey(name) === "english";

/** The column of a list of protoforms. */
export function protoformsIn(lexicon: Lexicon, from?: string): Language {
  const english = lexicon.languages.length > 1 ? lexicon.languages.find(isEnglish) : undefined;
  return ancestorIn(lexicon, { from, to: from === undefined ? english?.name : undefined });
}

/** The column of a dictionary's words. */
export function headwordsIn(lexicon: Lexicon, to?: string): Language {
  const { languages } = lexicon;
  if (to !== undefined || hasOnlyNumbers(lexicon)) return daughterIn(lexicon, { to });
  const proper = languages.filter((language) => !language.role && !isEnglish(language));
  const forms = proper.filter((language) => headingOf(language.name) === "form");
  const [only, ...others] = forms.length > 0 ? forms : proper;
  const hasReflexes = languages.some(({ role }) => role === "daughter");
  return only && others.length === 0 && !hasReflexes ? only : daughterIn(lexicon, {});
}

/** One language's cells with their glosses. Where no column is headed as glosses, one headed English has them. */
export function glossedCells(lexicon: Lexicon, language: Language): Cells {
  const { name, segmented, notices, entries } = lexicon;
  const cells = withoutLabels(lexicon.formsOf(language), notices);
  const english = lexicon.languages.find((other) => other !== language && isEnglish(other));
  if (!english || entries || cells.some(({ gloss }) => gloss)) return { name, segmented, notices, cells };
  const glosses = lexicon.formsOf(english);
  return {
    name,
    segmented,
    notices,
    cells: cells.map((cell, row) => ({ ...cell, gloss: glosses[row]!.text })),
  };
}

export function cellsOfHeadwords(rows: readonly WrittenHeadword[], name: string): Cells {
  const refuse = () => {
    throw new InputError(
      `${name} must be a path, or a list of strings or of objects such as { form: "maka", gloss: "eye" }.`,
    );
  };
  if (!Array.isArray(rows)) refuse();
  const cells = rows.map((row, at) => {
    const { form, gloss } = typeof row === "string" ? { form: row, gloss: undefined } : { ...row };
    if (typeof form !== "string" || typeof (gloss ?? "") !== "string") refuse();
    return { text: form, gloss, line: at + 1 };
  });
  return { name, cells, notices: new Notices() };
}

/** Reads each cell as `reading` says, with all its variants. */
export function readHeadwords(typed: Cells, reading: Reading): Headword[] {
  const { name, cells, segmented, notices } = typed;
  checkLimit("headwords", cells.length, name);
  checkMisdecoding(cells, name);
  const asWritten = segmented ? { ...reading, segmented } : reading;
  let size = 0;
  const headwords = cells.map(({ text, line, gloss, aside }) => {
    if (aside === "loan") notices.add("Passed over words that are marked as loans", line);
    const spellings =
      aside === "loan"
        ? []
        : readSpellings(text, asWritten, notices.at(line), `${name}, line ${line}: a form`);
    for (const word of spellings) size += word.length;
    checkLimit("listSegments", size, name);
    return {
      spellings,
      gloss:
        visible(gloss ?? "")
          .replace(/\s+/gu, " ")
          .normalize("NFC") || undefined,
    };
  });
  const forms = headwords.flatMap(({ spellings }, row) =>
    spellings.map((form) => ({ form, line: cells[row]!.line })),
  );
  if (forms.length === 0) throw new InputError(`${name} has no words.`);
  surveySymbols(forms, reading, typed);
  return headwords;
}
