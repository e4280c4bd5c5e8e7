import Papa from "papaparse";
import { InputError } from "../input-error.ts";
import { checkLimit, type Limit } from "../limits.ts";
import type { Notices } from "./notices.ts";

/** A row that holds something, with the line of the file on which it begins. */
export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

const DELIMITERS = ["\t", ";", ",", "|"];
const BECOMES = /(?<![-=])[-=]{1,3}>|[>→⇒⟶➔➝⟹＞]/u;
const FROM = /\s(?:<[-=]{0,2}|←)\s/u;
const BULLET = /^\s*(?:\d+[.)]|\(\d+\)|[-•])\s+(?![>→])/u;
const MARKDOWN_FENCE = /^ *(?:`{3,}|~{3,})[\w-]*[ \t]*$/gm;
const MOST_STAGES = 10;
const SAMPLE_ROWS = 100;
const SAMPLE_LENGTH = 4_000;

/** `#mata#` is a form between word boundaries, and a lone `#` before other cells heads a column of numbers. */
const COMMENT = /^ *(?:#(?![^\s#]+#| (?:\S{1,4} ){1,200}#|[\t,;]+[^\s,;])|\/\/|"?\$|@[\w-]+ *[:=]).*/gm;
const DIASIM_COMMENT = /^"\$.*|\$.*|^[~=]/gm;

function sampleOf(text: string): string[] {
  const sample: string[] = [];
  for (const [line] of text.matchAll(/[^\n]+/g))
    if (line.trim() !== "" && sample.push(line.slice(0, SAMPLE_LENGTH)) === SAMPLE_ROWS) break;
  return sample;
}

/** Comments go before the text is parsed, since a quotation mark in one opens no cell. Their lines stay. */
function withoutComments(text: string, comment: RegExp, notices: Notices): string {
  let [line, counted] = [1, 0];
  return text.replace(comment, (found, at: number) => {
    line += countOf(text.slice(counted, at), "\n");
    counted = at;
    if (/[^\s#$~=]/u.test(found)) notices.add("Skipped a comment", line);
    return "";
  });
}

function countOf(text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

/** The delimiter that cuts the most rows into one number of cells. A list of single forms has none. */
function delimiterOf(sample: string): string | undefined {
  // Under this header, commas divide variants.
  if (/^ *(?:proto)?form *$/iu.test(sample.split("\n", 1)[0]!)) return undefined;
  const scores = DELIMITERS.map((delimiter) => {
    const widths = Papa.parse<string[]>(sample, { delimiter, skipEmptyLines: "greedy" }).data.map(
      (row) => row.length,
    );
    const cut = widths.filter((width) => width > 1);
    if (2 * cut.length < widths.length || cut.length === 0) return 0;
    if (delimiter === "\t") return Number.POSITIVE_INFINITY;
    return Math.max(...[...new Set(cut)].map((width) => cut.filter((other) => other === width).length));
  });
  const best = Math.max(...scores);
  return best > 0 ? DELIMITERS[scores.indexOf(best)] : undefined;
}

/** Every row of text with a known delimiter, empty ones too. */
export function parseCells(text: string, delimiter: string, name: string, quoteChar = '"'): Row[] {
  const lines = countOf(text, "\n");
  checkLimit("rows", lines, name);
  checkLimit("cells", lines + countOf(text, delimiter), name);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, quoteChar, newline: "\n" });
  const quoted = text.includes(quoteChar);
  let next = 1;
  const rows = data.map((cells) => {
    const line = next++;
    if (quoted) for (const cell of cells) next += countOf(cell, "\n");
    return { line, cells };
  });
  // Tab-separated text is quoted by spreadsheets only. Typed by hand, its quotation marks are its own,
  // and two of them must not make one cell of all the rows between.
  const swallows = (cell: string) => cell.includes("\n") && cell.includes("\t");
  if (quoted && delimiter === "\t" && (errors.length > 0 || data.some((cells) => cells.some(swallows))))
    return parseCells(text, delimiter, name, "\0");
  if (errors.length === 0) return rows;
  throw new InputError(
    `${name}, line ${rows[errors[0]!.row ?? 0]?.line ?? next}: a quoted cell is not closed, or text follows its closing quote.`,
  );
}

/** Lines such as `*mata > maka` or `3. maka < *mata`, perhaps with a gloss after a tab. */
const atArrows = (lines: readonly string[], arrow: RegExp): Row[] =>
  lines.map((text, i) => {
    const sides = text
      .replace(BULLET, "")
      .split(arrow, MOST_STAGES)
      .map((side) => side.trim().split(/\t+/u, MOST_STAGES));
    const forms = sides.map(([form]) => form!);
    return {
      line: i + 1,
      cells: [...(arrow === FROM ? forms.reverse() : forms), ...sides.flatMap((side) => side.slice(1))],
    };
  });

/** DiaSim's lexicons have `$` comments, spaced segments, and commas between the stages of a word. */
const isDiaSim = (sample: readonly string[]) =>
  sample.some((line) => line.includes("$")) &&
  !sample.some((line) => /^[^$]*\t[^$]*[^\s$]/u.test(line) && !line.includes(",")) &&
  2 * sample.filter((line) => /^\s*\$|^[^,$]* [^,$]*,/u.test(line)).length > sample.length;

/** A dictionary in Toolbox's MDF as a table: each record's etymon, headword and English gloss. */
function toolboxRows(text: string, name: string): Row[] {
  const columns = ["et", "lx", "ge"];
  const rows: { line: number; cells: string[] }[] = [];
  text.split("\n").forEach((line, at) => {
    const [, marker = "", value = ""] = /^\\(\S+)\s+(.*)/u.exec(line) ?? [];
    if (marker === "lx") rows.push({ line: at + 1, cells: ["", "", ""] });
    if (rows.length > 0 && columns.includes(marker)) rows.at(-1)!.cells[columns.indexOf(marker)] ||= value;
  });
  if (rows.every(({ cells }) => cells[0] === ""))
    throw new InputError(`${name} is a Toolbox dictionary, but no record has a protoform in \\et.`);
  return [{ line: 0, cells: ["protoform", "reflex", "gloss"] }, ...rows];
}

/** The rows of TSV, CSV, lines of `a > b`, or a DiaSim lexicon. Empty rows are still among them. */
export function parseDelimited(text: string, name: string, notices: Notices, limit: Limit): Row[] {
  checkLimit(limit, countOf(text, "\n"), name);

  if (/^\\lx /mu.test(text.slice(0, SAMPLE_LENGTH))) return toolboxRows(text, name);
  const declared = /^"?sep=(.)"?$/imu.exec(text.slice(0, 8))?.[1];
  const bare = (declared ? text.replace(/.*/u, "") : text).replace(MARKDOWN_FENCE, "");
  const body = withoutComments(bare, isDiaSim(sampleOf(bare)) ? DIASIM_COMMENT : COMMENT, notices);

  const sample = sampleOf(body);
  const divides = (arrow: RegExp, line: string) =>
    arrow.test(line) && /^[^\t,;<]*\t*$/u.test(line.split(arrow, 1)[0]!);
  const arrow = [BECOMES, FROM].find(
    (sign) => 2 * sample.filter((line) => divides(sign, line)).length >= sample.length,
  );
  if (arrow && !declared) return atArrows(body.split("\n"), arrow);
  return parseCells(body, declared ?? delimiterOf(sample.join("\n")) ?? "\t", name);
}
