import { distance } from "fastest-levenshtein";
import { isMissing, visible } from "../../formats/cell.ts";
import { headingOf, nameKey } from "../../formats/header.ts";
import type { Source } from "../../formats/source.ts";
import { parseTable, type Row, type Table } from "../../formats/table.ts";
import { InputError } from "../../input-error.ts";
import { checkLimit } from "../../limits.ts";
import { count, listed } from "../../wording.ts";
import { type CellOptions, readCells } from "../hidden/read-cells.ts";
import { orderOfColumns, type Paradigm } from "./table.ts";

export interface ParadigmOptions extends CellOptions {
  /** False if the first row is forms already, which cannot always be told from the row itself. */
  readonly header?: boolean;
}

const ASIDE = /^(?:id|notes?|comments?|remarks?|sources?)$/u;
const FAULTS_NAMED = 10;

const filledIn = ({ cells }: Row) => cells.map((cell) => visible(cell)).filter((cell) => cell !== "");
const isGloss = (title: string) => headingOf(title) === "gloss" || nameKey(title) === "english";

/** Spaced segments, or one word with a letter of the IPA's own that is no bare affix, as `-ɪŋ` may be in a header. */
const FORM = /^(?:\p{L}[\p{M}\p{Lm}]* ){2,}\p{L}[\p{M}\p{Lm}]*$|^(?!-)\S*[\u0250-\u02ff]\S*(?<!-)$/u;

const hasFormLetters = (row: Row) =>
  2 * filledIn(row).filter((cell) => FORM.test(cell)).length > filledIn(row).length;

/** Words and abbreviations with which the columns of inflections are headed. */
export const GRAMMATICAL =
  /(?<![\p{L}\p{M}])(?:[123]?(?:sg|pl|du)|sing(?:ular)?|plur(?:al)?|dual|nom|acc|gen|dat|abl|loc|ins|erg|abs|voc|masc|fem|neut|pres|past|fut|inf|imp|ipfv|pfv|perf|poss|def|indef|stem|root|base|form|present|future|\p{L}{3,}(?:ive|ative))(?![\p{L}\p{M}])|^[123]\p{L}/iu;

const isHeading = (cell: string) => isGloss(cell) || GRAMMATICAL.test(cell);

/** How much the two likest cells of a row have in common, from 0 to 1. The forms of a word share its stem. */
function likeness(row: Row): number {
  const cells = filledIn(row).slice(0, 6);
  const pairs = cells.flatMap((a, at) =>
    cells.slice(0, at).map((b) => 1 - distance(a, b) / Math.max(a.length, b.length)),
  );
  return Math.max(0, ...pairs);
}

/** Whether a first row is built like the rows below it: of their letters, with a stem that its cells share. */
function looksLikeForms(first: Row, rest: readonly Row[]): boolean {
  if (hasFormLetters(first)) return true;
  if (filledIn(first).some(isHeading) || rest.length === 0) return false;
  const usual = rest.map(likeness).sort((a, b) => a - b)[rest.length >> 1]!;
  const body = rest.flatMap(filledIn).join("");
  const marks =
    filledIn(first)
      .join("")
      .match(/[^\p{Ll}\p{M}]/gu) ?? [];
  return usual > 0 && likeness(first) >= 0.7 * usual && marks.every((mark) => body.includes(mark));
}

function split({ rows, notices }: Table, { header = true }: ParadigmOptions) {
  const wide = 2 * rows.filter((row) => filledIn(row).length > 1).length > rows.length;
  const start = header && wide ? rows.findIndex((row) => filledIn(row).length > 1 || hasFormLetters(row)) : 0;
  for (const { line } of rows.slice(0, start)) notices.add("Skipped a title", line);
  const [first, ...rest] = rows.slice(start) as [Row, ...Row[]];
  if (header && !looksLikeForms(first, rest)) {
    if (!filledIn(first).some(isHeading))
      notices.add(
        `Read ${listed(filledIn(first), 3)} as the header`,
        first.line,
        "If these are forms, give --no-header.",
      );
    return { titles: first.cells.map((cell) => visible(cell)), body: rest };
  }
  if (header) notices.add("Found no header, so read the first row as forms");
  return { titles: first.cells.map((_, at) => `column ${at + 1}`), body: [first, ...rest] };
}

/** An empty cell is a form that is missing, so a row that ends early could be missing any of them. */
function checkShape(name: string, titles: readonly string[], body: readonly Row[]): void {
  const width = titles.findLastIndex((title) => title !== "") + 1;
  const ragged = body.filter(
    ({ cells }) => cells.length < width || cells.slice(width).some((cell) => visible(cell) !== ""),
  );
  if (ragged.length === 0) return;
  const faults = ragged.map(({ line, cells }) => `line ${line} has ${count(cells.length, "cell")}`);
  throw new InputError(
    `${name} is ragged: it has ${count(width, "column")}, but ${listed(faults, FAULTS_NAMED)}. ` +
      "Give every row a cell in every column, with nothing or - for a missing form.",
  );
}

/** Reads a table with a row for each lexeme and a column for each inflection. */
export async function readParadigm(source: Source, options: ParadigmOptions = {}) {
  const table = await parseTable(source, options);
  const { titles, body } = split(table, options);
  const { paradigm, notices } = paradigmIn({ ...table, header: titles, rows: body }, options);
  return { paradigm, notices };
}

/** `columns` says which of the table's columns each inflection is. */
export function paradigmIn(table: Table & { header: readonly string[] }, options: CellOptions = {}) {
  const { name, notices, header: titles, rows: body } = table;
  checkShape(name, titles, body);
  // A first column without a heading names the rows.
  const glossAt = titles.findIndex((title, at) => isGloss(title) || (at === 0 && title === ""));
  const columns = titles.flatMap((title, at) => {
    const unused = title === "" && body.every(({ cells }) => isMissing(cells[at] ?? ""));
    return at === glossAt || unused || isGloss(title) || ASIDE.test(nameKey(title)) ? [] : at;
  });
  checkLimit("inflections", columns.length, name);
  const cells = body.flatMap(({ line, cells }) => columns.map((at) => ({ line, text: cells[at] ?? "" })));
  checkLimit("hiddenForms", cells.filter(({ text }) => !isMissing(text)).length, name);
  const { forms, reading } = readCells(cells, options, table);

  const rows = body.map(({ line, cells }, row) => {
    const gloss = visible(cells[glossAt] ?? "").replace(/\s+/gu, " ");
    return {
      forms: forms.slice(row * columns.length, (row + 1) * columns.length),
      line,
      ...(gloss && { gloss }),
    };
  });
  const names = columns.map((at) => titles[at] || `column ${at + 1}`);
  for (const { forms, line } of rows)
    if (!forms.some(Boolean)) notices.add("Found no form, and so no stem", line);
  for (const [column, title] of names.entries())
    if (!rows.some(({ forms }) => forms[column]))
      notices.add(`Found no form under ${title}, so nothing is known of its affixes`);
  const paradigm: Paradigm = {
    columns: names,
    rows,
    reading,
    order: orderOfColumns({ columns: names, rows }),
  };
  return { paradigm, columns, notices: notices.sentences };
}
