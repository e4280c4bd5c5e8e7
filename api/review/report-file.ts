import { extname } from "node:path";
import { InputError } from "../../src/input-error.ts";
import type { ReportFormat } from "../../src/reports/formats/typesetters.ts";

const FORMATS: Record<string, ReportFormat> = {
  ".html": "html",
  ".md": "markdown",
  ".tex": "latex",
  ".xlsx": "xlsx",
  ".csv": "csv",
  ".tsv": "tsv",
};

export function formatOf(path: string): ReportFormat {
  const format = FORMATS[extname(path).toLowerCase()];
  if (format) return format;
  throw new InputError(`${path} names no format. End it in ${Object.keys(FORMATS).join(", ")}.`);
}
