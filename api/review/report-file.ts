import { extname } from "node:path";
import { InputError } from "../../src/input-error.ts";
import { asHtml } from "../../src/reports/formats/html.ts";
import { asLatex } from "../../src/reports/formats/latex.ts";
import { asMarkdown } from "../../src/reports/formats/markdown.ts";

export const TYPESETTERS = { html: asHtml, markdown: asMarkdown, latex: asLatex };

export type ReportFormat = keyof typeof TYPESETTERS | "xlsx" | "csv" | "tsv";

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
