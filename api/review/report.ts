import { basename } from "node:path";
import { type OutputOptions, outputFile } from "../../host/output-file.ts";
import { checkOptions, picked } from "../../src/option-check.ts";
import type { ReportFormat } from "../../src/reports/formats/typesetters.ts";
import { reportIn } from "../../src/reports/formats/typesetters.ts";
import { titleFor } from "../../src/reports/full-report.ts";
import type { RuleSource } from "../rule-source.ts";
import { CHECK, type CheckOptions, type CheckResult, check } from "./check.ts";
import type { WordSource } from "./materials.ts";
import { formatOf } from "./report-file.ts";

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

/** Sets out all that `check` finds as a document or a spreadsheet. */
export async function report(
  rules: RuleSource,
  list?: WordSource,
  options: ReportOptions = {},
): Promise<ReportResult> {
  checkOptions(options, [...CHECK, "force", "format", "out", "title", "examples"]);
  const { out, examples } = options;
  const format = options.format ?? (out === undefined ? "markdown" : formatOf(out));
  const write = out === undefined ? undefined : outputFile(out, "report", options);
  const evidence = await check(rules, list, picked(options, CHECK));
  const path = [list, rules].find((source) => typeof source === "string");
  const title = options.title ?? titleFor(evidence.languages, path && basename(path));
  const content = await reportIn(format, evidence, title, examples);
  write?.(content);
  return { ...evidence, content };
}
