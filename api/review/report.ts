import { basename } from "node:path";
import { type OutputOptions, outputFile } from "../../host/output-file.ts";
import { asDelimited, asWorkbook } from "../../src/reports/formats/spreadsheet.ts";
import { reportOf } from "../../src/reports/full-report.ts";
import { type CheckOptions, type CheckResult, check } from "./check.ts";
import { formatOf, type ReportFormat, TYPESETTERS } from "./report-file.ts";

export interface ReportOptions extends CheckOptions, OutputOptions {
  /** By default that of the ending of `out`, and without `out` Markdown. */
  readonly format?: ReportFormat;
  /** A file to write. */
  readonly out?: string;
  readonly title?: string;
  /** How many words are quoted for each law. */
  readonly examples?: number;
}

export interface ReportResult extends CheckResult {
  /** Bytes for xlsx, and otherwise text. */
  readonly content: string | Uint8Array;
}

const EXAMPLES = 12;

/** Sets out all that `check` finds as a document or a spreadsheet. */
export async function report(
  rules: string,
  list?: string,
  options: ReportOptions = {},
): Promise<ReportResult> {
  const { out, from, to, examples = EXAMPLES } = options;
  const format = options.format ?? (out === undefined ? "markdown" : formatOf(out));
  const write = out === undefined ? undefined : outputFile(out, "report", options);
  const evidence = await check(rules, list, options);
  const title =
    options.title ??
    (from && to ? `Sound laws from ${from} to ${to}` : `Sound laws: ${to ?? basename(list ?? rules)}`);
  const contentIn = () => {
    if (format === "xlsx") return asWorkbook(evidence);
    if (format === "csv" || format === "tsv") return asDelimited(evidence, format === "csv" ? "," : "\t");
    return TYPESETTERS[format](reportOf(evidence, title, examples));
  };
  const content = await contentIn();
  write?.(content);
  return { ...evidence, content };
}
