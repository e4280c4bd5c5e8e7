import { unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { InputError } from "../input-error.ts";
import { checkLimit } from "../limits.ts";
import type { Row } from "./delimited.ts";

function checkExpansion(bytes: Uint8Array, name: string): void {
  let size = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      size += originalSize;
      checkLimit("xlsxBytes", size, name);
      return false;
    },
  });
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
  return chosen[0]!.data.map((cells, i) => ({ line: i + 1, cells: cells.map((cell) => String(cell ?? "")) }));
}
