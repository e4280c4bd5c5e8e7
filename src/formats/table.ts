import { InputError } from "../input-error.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import { parseDelimited, type Row } from "./delimited.ts";
import { nameOf, readBytes, textOf } from "./file.ts";
import { Notices } from "./notices.ts";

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

const ZIP = Buffer.from("PK\x03\x04", "latin1");
const OLD_OFFICE = Buffer.from("d0cf11e0", "hex");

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

/** Reads TSV, CSV, xlsx or lines of `a > b`, from a file or, for `-`, from standard input. */
export async function readTable(
  path: string,
  { sheet, encoding }: TableOptions = {},
  limit: "rows" | "listRows" = "rows",
): Promise<Table> {
  const [name, notices, bytes] = [nameOf(path), new Notices(), await readBytes(path)];
  const signature = bytes.subarray(0, 4);
  if (signature.equals(OLD_OFFICE))
    throw new InputError(
      `${name} is an xls workbook, or has a password. Save it as a plain xlsx or as UTF-8 CSV.`,
    );
  const all = signature.equals(ZIP)
    ? await (await import("./workbook.ts")).parseWorkbook(bytes, name, sheet)
    : parseDelimited(textOf(bytes, path, encoding), name, notices, limit);
  for (const row of all) checkSize(row, name);
  const rows = all.filter((row) => row.cells.some(holdsText) && !isRule(row));
  if (rows.length === 0) throw new InputError(`${name} is empty.`);
  return { name, rows, notices };
}
