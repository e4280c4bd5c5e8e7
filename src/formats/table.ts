import { InputError } from "../input-error.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import { parseCells, parseDelimited, type Row } from "./delimited.ts";
import { Notices } from "./notices.ts";
import type { Project } from "./project.ts";
import { isProjectFile, type Source, textOf } from "./source.ts";

export type { Row };

export interface TableOptions {
  /** Which sheet of a workbook that has several. */
  readonly sheet?: string;
  /** For text that is not UTF-8 and has no byte order mark. */
  readonly encoding?: string;
}

/** The rows that hold something. Cells are as typed, and no row is yet taken for a header. */
export interface Table {
  /** The file, as messages name it. */
  readonly name: string;
  readonly rows: readonly Row[];
  readonly notices: Notices;
}

const ZIP = [0x50, 0x4b, 0x03, 0x04];
const OLD_OFFICE = [0xd0, 0xcf, 0x11, 0xe0];

/** Something other than space, invisible characters, and the rule under a Markdown header. */
const holdsText = (cell: string) => /[^\s\p{Default_Ignorable_Code_Point}]/u.test(cell);
const isRule = ({ cells }: Row) =>
  cells.length > 1 && cells.every((cell) => /^\s*(?::?-{3,}:?\s*)?$/u.test(cell));

function checkSize({ line, cells }: Row, name: string): void {
  const longest = cells.reduce((most, cell) => Math.max(most, cell.length), 0);
  if (cells.length <= LIMITS.columns && longest <= LIMITS.cellLength) return;
  checkLimit("columns", cells.length, `${name}, line ${line}`);
  checkLimit("cellLength", longest, `${name}, line ${line}`);
}

/** The project that a file of the workbench holds, if it is one. */
export const projectIn = async (source: Source): Promise<Project | undefined> =>
  isProjectFile(source.name)
    ? (await import("./project-file.ts")).parseProject(textOf(source), source.name)
    : undefined;

/** A project's header is line 1, so that a row's line is the one that a spreadsheet would show. */
export const lineOfRow = (row: number) => row + 2;
export const rowOnLine = ({ table }: Project, line: number): string => table.rows[line - 2]?.id ?? "";

export function tableOf({ name, table: { columns, rows } }: Project) {
  const filled = rows.flatMap(({ cells }, at) =>
    cells.some(holdsText) ? { line: lineOfRow(at), cells } : [],
  );
  return { name, header: columns.map(({ name }) => name), rows: filled, notices: new Notices() };
}

/** Reads TSV, CSV, xlsx or lines of `a > b`. */
export async function parseTable(
  source: Source,
  { sheet, encoding, delimiter }: TableOptions & { readonly delimiter?: string } = {},
  limit: "rows" | "listRows" = "rows",
): Promise<Table> {
  const { name, bytes } = source;
  const notices = new Notices();
  const project = await projectIn(source);
  if (project) {
    const { header, rows } = tableOf(project);
    return { name, notices, rows: [{ line: 1, cells: header }, ...rows] };
  }
  const beginsWith = (signature: number[]) => signature.every((byte, i) => bytes[i] === byte);
  if (beginsWith(OLD_OFFICE))
    throw new InputError(
      `${name} is an xls workbook, or has a password. Save it as a plain xlsx or as UTF-8 CSV.`,
    );
  const all = beginsWith(ZIP)
    ? await (await import("./workbook.ts")).parseWorkbook(bytes, name, sheet)
    : delimiter
      ? parseCells(textOf(source, encoding), delimiter, name)
      : parseDelimited(textOf(source, encoding), name, notices, limit);
  for (const row of all) checkSize(row, name);
  const rows = all.filter((row) => row.cells.some(holdsText) && !isRule(row));
  if (rows.length === 0) throw new InputError(`${name} is empty.`);
  return { name, rows, notices };
}
