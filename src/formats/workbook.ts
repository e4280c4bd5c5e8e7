import { strFromU8, Unzip, UnzipInflate, unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { InputError } from "../input-error.ts";
import { checkLimit } from "../limits.ts";
import type { Row } from "./delimited.ts";

/** Small enough that no one piece unpacks to much. */
const PIECE = 16 * 1024;
const CELL_ADDRESS = /\sr\s*=\s*["']([A-Z]*)(\d+)["']/gu;

const columnNumber = (letters: string) =>
  [...letters].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0);

/** The reader fills in every cell up to the last one named, so a few bytes can ask for billions. */
function cellsSpanned(xml: string): number {
  let [rows, columns] = [0, ""];
  for (const [, letters, row] of xml.matchAll(CELL_ADDRESS)) {
    rows = Math.max(rows, Number(row));
    if (letters!.length > columns.length || (letters!.length === columns.length && letters! > columns))
      columns = letters!;
  }
  return rows * Math.max(1, columnNumber(columns));
}

/** Measures a workbook by the sizes that it declares, which decide what is allocated, and by its real ones. */
function checkExpansion(bytes: Uint8Array, name: string): void {
  let [declared, unpacked, cells] = [0, 0, 0];
  unzipSync(bytes, {
    filter({ originalSize }) {
      declared += originalSize;
      checkLimit("xlsxBytes", declared, name);
      return false;
    },
  });
  const unzip = new Unzip((file) => {
    let xml = "";
    file.ondata = (error, piece, last) => {
      if (error) throw error;
      unpacked += piece.length;
      checkLimit("xlsxBytes", unpacked, name);
      xml += strFromU8(piece);
      if (last && xml.includes("sheetData")) cells += cellsSpanned(xml);
      checkLimit("cells", cells, name);
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += PIECE)
    unzip.push(bytes.subarray(at, at + PIECE), at + PIECE >= bytes.length);
}

async function sheetsOf(bytes: Uint8Array, name: string) {
  try {
    checkExpansion(bytes, name);
    return await readWorkbook(new Uint8Array(bytes).buffer, { trim: false });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${name} is not an xlsx workbook that can be read (${(error as Error).message}).`);
  }
}

/** The rows of an xlsx workbook's sheet, numbered as the spreadsheet numbers them. */
export async function parseWorkbook(bytes: Uint8Array, name: string, wanted?: string): Promise<Row[]> {
  const filled = (await sheetsOf(bytes, name)).filter(({ data }) => data.length > 0);
  const chosen = filled.filter(
    ({ sheet }) => wanted === undefined || sheet.toLowerCase() === wanted.toLowerCase(),
  );
  if (filled.length === 0) return [];
  if (chosen.length !== 1)
    throw new InputError(
      `${name} has the sheets ${filled.map(({ sheet }) => sheet).join(", ")}. Choose one with --sheet.`,
    );
  const rows = chosen[0]!.data.map((cells, i) => ({
    line: i + 1,
    cells: cells.map((cell) => String(cell ?? "")),
  }));
  // Cells share their strings, so the text can be far longer than the file.
  const length = rows.reduce((sum, { cells }) => cells.reduce((inRow, cell) => inRow + cell.length, sum), 0);
  checkLimit("xlsxBytes", length, name);
  return rows;
}
