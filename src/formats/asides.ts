import { isMissing } from "./cell.ts";
import { MARK_HEADING, nameKey } from "./header.ts";
import type { Aside } from "./pair.ts";

/** A column of loans often names the donor, so all but these marks a word. */
const NO =
  /^(?:n|f|false|falsch|faux|falso|nein|nan|0[.,]?0*|0[.,][0-4]\d*)$|^(?:no[nt]?e?\b|inherit|native)|(?:no|little) evidence/iu;
const LOAN = "(?:loan(?:word)?|borrow(?:ed|ing))\\b";
const NOTE_OF_LOAN = new RegExp(`^${LOAN}`, "iu");
const REMARK_OF_LOAN = new RegExp(`\\s[([](?:(?!no)\\p{L}+\\.? )?${LOAN}`, "iu");

/** What a cell says of its word, under a heading such as `Loan`, `Status` or `Notes`. */
export function asideUnder(heading: string, cell: string): Aside | undefined {
  const [key, text] = [nameKey(heading), cell.trim()];
  if (/^(?:notes?|comments?|remarks?)$/u.test(key)) return NOTE_OF_LOAN.test(text) ? "loan" : undefined;
  if (!MARK_HEADING.test(key) || isMissing(text) || NO.test(text)) return undefined;
  const says = (word: RegExp) => word.test(key) || word.test(text);
  if (says(/^analog/iu)) return "analogy";
  if (says(/^doubt/iu) && !/loan|borrow/u.test(key)) return "doubtful";
  return key !== "status" || says(/^(?:loan|borrow)/iu) ? "loan" : undefined;
}

/** Of several marks on one word, doubt counts least. */
export const strongest = (...asides: readonly (Aside | undefined)[]): Aside | undefined =>
  asides.find((aside) => aside && aside !== "doubtful") ?? asides.find(Boolean);

/** Reads the columns that mark a whole row. */
export function asidesIn(header: readonly string[] = []): (cells: readonly string[]) => Aside | undefined {
  const columns = [...header.keys()].filter((at) => asideUnder(header[at]!, "loan"));
  return (cells) => strongest(...columns.map((at) => asideUnder(header[at]!, cells[at] ?? "")));
}

/** A mark beside the form itself, as in `kopi (loan)`. */
export const asideBeside = (form: string): Aside | undefined =>
  REMARK_OF_LOAN.test(form) ? "loan" : undefined;
