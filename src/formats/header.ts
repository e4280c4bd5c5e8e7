import { visible } from "./cell.ts";
import type { Row } from "./delimited.ts";
import { areAlike } from "./likeness.ts";
import type { Table } from "./table.ts";

/** The headings of columns that mark words as loans, as analogical or as doubtful. */
export const MARK_HEADING =
  /^(?:(?:is)?(?:loan(?:s|words?)?|borrow(?:ed|ings?))(?:from|source|status)?|donor(?:language)?|analog(?:y|ical)|doubt(?:ful)?|status|exclude)$/u;

export const STRATUM_HEADING = /^(?:strat(?:um|a)|layer)$/u;

/** The headings that say what a column is. Any other is taken for the name of a language. */
const HEADINGS = {
  gloss: /^(?:.*gloss(?:es)?|.*meanings?|concepts?|translations?|definitions?|senses?|parameterid)$/u,
  other: new RegExp(
    `${MARK_HEADING.source}|${STRATUM_HEADING.source}|^(?:.*notes?|.*comments?|remarks?|sources?|refs?|references?|pages?|pos|partofspeech|category|freq(?:uency)?)$`,
    "u",
  ),
  protoform:
    /^(?:proto.*|reconstruct(?:ion|ed)(?:form)?s?|ancestor.*|etymon|etyma|parent|inputs?|from|before|underlying(?:form)?)$/u,
  reflex: /^(?:reflex.*|daughter(?:form)?s?|descend[ae]nts?|outputs?|to|after|target|surface(?:form)?)$/u,
  language: /^(?:doculect|language(?:id|name)?|taxon|taxa|variety)$/u,
  segments: /^(?:tokens|segments)$/u,
  form: /^(?:ipa|forms?|words?|value|counterpart|transcription)$/u,
  cognacy: /^(?:cogids?|(?:partial)?cognacy|cognates?(?:set|class)?(?:id)?s?|cogset)$/u,
  id: /^(?:id|no|nr|num|number|index|item|)$/u,
};

export type Heading = keyof typeof HEADINGS;

/** Names are compared without case, spaces or punctuation. */
export const nameKey = (name: string): string =>
  name
    .normalize("NFC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]|\p{Default_Ignorable_Code_Point}/gu, "");

export function headingOf(name: string): Heading | undefined {
  const key = nameKey(name.replace(/(?<=\S) \([^()]*\)\s*$/u, ""));
  return (Object.keys(HEADINGS) as Heading[]).find((heading) => HEADINGS[heading].test(key));
}

export interface HeadedTable extends Table {
  /** Undefined where the first row is already data. */
  readonly header: readonly string[] | undefined;
}

/** How far down a header is looked for. */
export const TITLE_ROWS = 10;
const SAMPLE_ROWS = 50;

/** Unlike `to`, `word` or `note`, these are not also forms in some language's list. */
const UNMISTAKABLE =
  /^(?:proto(?:forms?|language)?|reflex(?:es)?|gloss|concept|meaning|doculect|etymon|ancestor|daughter)$/u;

const filled = ({ cells }: Row) =>
  cells.map((cell) => visible(cell.slice(0, 200))).filter((cell) => cell !== "");

/** Whether a row differs from those below it as names differ from forms. */
function looksLikeNames(row: Row, below: readonly Row[]): boolean {
  const never = (test: (cells: string[]) => boolean) =>
    !test(filled(row)) && below.length > 1 && below.every((other) => test(filled(other)));
  const capitalised = (cells: string[]) =>
    cells.every((cell) => /^\p{Lu}[\p{L}\p{M}\p{N} ().'’/_-]*$/u.test(cell));
  const named =
    capitalised(filled(row)) && 2 * below.filter((other) => capitalised(filled(other))).length < below.length;
  const plain = filled(row).every((cell) => /^[A-Za-z][\w-]{2,}$/u.test(cell));
  return (
    named ||
    (plain && never((cells) => cells.some((cell) => cell.startsWith("*")))) ||
    (plain && never((cells) => cells.some((cell) => /^\S{1,3}(?: \S{1,3})+$/u.test(cell))))
  );
}

/** Whether a row has what no row of names has: a starred form, or mostly spaced segments or letters of the IPA. */
function isPlainlyForms(row: Row): boolean {
  const cells = filled(row);
  const forms = cells.filter((cell) =>
    /^\P{Lu}*[ŋ\u0250-\u02af\u02d0]|^[^\s\p{Lu}]{1,3}(?: \S{1,3})+$/u.test(cell),
  );
  return cells.some((cell) => /^\*\P{Lu}/u.test(cell)) || 2 * forms.length > cells.length;
}

/** Even a distant daughter has more words that are like its ancestor's. */
const FEW_ALIKE = 0.1;

/** Whether a row's one heading is the gloss "ancestor" or "daughter": it stands beside forms, or above no relative's. */
function hasKinAsGloss(row: Row, below: readonly Row[]): boolean {
  const cells = row.cells.map((cell) => visible(cell.slice(0, 200)));
  const at = cells.findIndex((cell) => /^(?:ancestor|daughter)$/iu.test(cell));
  const others = [...cells.keys()].filter((other) => other !== at && cells[other] !== "");
  const isName = (other: number) =>
    /^\*?\p{Lu}/u.test(cells[other]!) || headingOf(cells[other]!) !== undefined;
  if (at < 0 || others.length === 0 || others.some(isName)) return false;
  const isOfForms =
    below.length < 2 ||
    below.some((next) => next.cells[at]?.includes("*")) ||
    others.some((other) => areAlike(below, at, other, FEW_ALIKE));
  return isPlainlyForms(row) || !isOfForms;
}

/** With so many columns, a table is one of languages unless its columns are chosen by number. */
const MANY_COLUMNS = 4;

/**
 * Finds the header, if there is one, and skips any title above it. `asked` are columns that the user named.
 * A list of pairs may do without a header, but the first row of a table `ofLanguages` names them.
 */
export function withHeader(
  table: Table,
  asked: readonly (string | undefined)[] = [],
  ofLanguages = false,
): HeadedTable {
  const keys = asked.flatMap((name) => (name === undefined || /^\d+$/u.test(name) ? [] : [nameKey(name)]));
  const top = table.rows.slice(0, TITLE_ROWS + SAMPLE_ROWS);
  const wide = 2 * top.filter((row) => filled(row).length > 1).length >= top.length;
  const isTitle = (row: Row) => wide && filled(row).length < 2;
  const headings = (cells: string[]) =>
    cells.filter((cell) => /^\p{L}/u.test(cell) && headingOf(cell) !== undefined);

  const width = Math.max(...top.map((row) => filled(row).length));
  // No title is as wide as a table of three columns or more, so a later row with the gloss "daughter" is no header.
  const firstFull = top.findIndex(
    (row) => width > 2 && filled(row).length + Number(row.cells[0]!.trim() === "") >= width,
  );

  // A title may hold a heading too, as "Proto-Polynesian, 2020" does, so the row with the most wins.
  const scores = top.slice(0, TITLE_ROWS).map((row, i) => {
    const cells = filled(row);
    const isAsked = cells.some((cell) => keys.includes(nameKey(cell)));
    if (isTitle(row) || (!isAsked && hasKinAsGloss(row, top.slice(i + 1)))) return 0;
    const certain = cells.filter(
      (cell) =>
        UNMISTAKABLE.test(nameKey(cell)) ||
        (i === 0 && /^Proto[- ]?\p{Lu}[\p{L} -]*$/u.test(cell)) ||
        keys.includes(nameKey(cell)),
    ).length;
    const leading =
      (firstFull < 0 || i <= firstFull) &&
      top.slice(0, i).every((above) => isTitle(above) || /^\p{Lu}/u.test(filled(above)[0] ?? ""));
    const named = cells.length > 1 && looksLikeNames(row, top.slice(i + 1));
    const allHeadings = headings(cells).length === cells.length && cells.some((cell) => cell.length > 3);
    const isHeader = leading
      ? certain > 0 || named || allHeadings
      : certain > 0 && 2 * headings(cells).length > cells.length;
    return isHeader ? cells.length / 10 + certain + headings(cells).length + Number(named) : 0;
  });
  const best = Math.max(...scores);
  const first = top.findIndex((row) => 2 * filled(row).length > width && !isTitle(row));
  const isNumbered = asked.some((name) => /^\d+$/u.test(name ?? ""));
  const needsNames = ofLanguages || (width >= MANY_COLUMNS && !isNumbered);
  const isAssumed = best <= 0 && needsNames && first >= 0 && !isPlainlyForms(top[first]!);
  if (isAssumed) table.notices.add("Read the first row as the names of the columns", top[first]!.line);
  const at = best > 0 ? scores.indexOf(best) : isAssumed ? first : -1;
  const start =
    at >= 0 ? at : top.findIndex((row) => !isTitle(row) || !/^\p{Lu}/u.test(filled(row)[0] ?? ""));
  for (const { line } of top.slice(0, Math.max(start, 0))) table.notices.add("Skipped a title", line);
  if (at < 0) return { ...table, header: undefined, rows: table.rows.slice(Math.max(start, 0)) };

  // Lists joined end to end, or copied from several pages, repeat their header.
  const { cells } = top[at]!;
  const rows = table.rows.slice(at + 1).filter((row) => {
    const repeat = row.cells.length === cells.length && row.cells.every((cell, i) => cell === cells[i]);
    if (repeat) table.notices.add("Skipped a repeat of the header", row.line);
    return !repeat;
  });
  return { ...table, header: cells.map((cell) => visible(cell)), rows };
}
