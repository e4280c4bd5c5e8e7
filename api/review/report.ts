import { basename, join } from "node:path";
import { type OutputOptions, outputFile } from "../../host/output-file.ts";
import { DAUGHTERS_OF_RUN } from "../../host/rule-files.ts";
import { holdsRun, readRecord } from "../../host/run-folder.ts";
import { InputError } from "../../src/input-error.ts";
import { checkOptions, picked } from "../../src/option-check.ts";
import type { ReportFormat } from "../../src/reports/formats/typesetters.ts";
import { reportIn, TYPESETTERS } from "../../src/reports/formats/typesetters.ts";
import { titleFor } from "../../src/reports/full-report.ts";
import { reconstructionReportOf } from "../../src/reports/reconstruction-report.ts";
import type { RuleSource } from "../rule-source.ts";
import { CHECK, type CheckOptions, type CheckResult, check } from "./check.ts";
import { FAMILY_REPORT } from "./family-files.ts";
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

export type ReportResult<Findings = CheckResult> = Findings & {
  /** Bytes for xlsx, and otherwise text. */
  readonly content: string | Uint8Array;
};

/** The report that `reconstruct --report` writes. */
async function familyReport(run: string, format: ReportFormat, options: ReportOptions) {
  const { out, title, force, format: _, ...others } = options;
  const advice = `name the run of one daughter, in ${join(run, DAUGHTERS_OF_RUN)}`;
  if (!(format in TYPESETTERS))
    throw new InputError(`A family's report is HTML, Markdown or LaTeX. For a spreadsheet, ${advice}.`);
  // The command line always gives `fold`.
  const unused = Object.entries(others).find(
    ([name, value]) => value !== undefined && !(name === "fold" && value),
  );
  if (unused) throw new InputError(`A family's report has no option ${unused[0]}. To use it, ${advice}.`);
  const write = out === undefined ? undefined : outputFile(out, FAMILY_REPORT, { force });
  const found = await (await import("./family-run.ts")).reconstructionOfRun(run);
  const document = reconstructionReportOf(found);
  const content = TYPESETTERS[format as keyof typeof TYPESETTERS]({
    ...document,
    title: title ?? document.title,
  });
  write?.(content);
  return { ...found, content };
}

/**
 * Sets out all that `check` finds as a document or a spreadsheet. For a run of `reconstruct` it sets out the whole
 * family, and the findings are a `Reconstruction`.
 */
export async function report<Findings = CheckResult>(
  rules: RuleSource,
  list?: WordSource,
  options: ReportOptions = {},
): Promise<ReportResult<Findings>> {
  checkOptions(options, [...CHECK, "force", "format", "out", "title", "examples"]);
  const { out, examples } = options;
  const format = options.format ?? (out === undefined ? "markdown" : formatOf(out));
  if (
    typeof rules === "string" &&
    list === undefined &&
    holdsRun(rules) &&
    readRecord(rules).task.kind === "family"
  )
    return (await familyReport(rules, format, options)) as unknown as ReportResult<Findings>;
  const write = out === undefined ? undefined : outputFile(out, "report", options);
  const evidence = await check(rules, list, picked(options, CHECK));
  const path = [list, rules].find((source) => typeof source === "string");
  const title = options.title ?? titleFor(evidence.languages, path && basename(path));
  const content = await reportIn(format, evidence, title, examples);
  write?.(content);
  return { ...evidence, content } as unknown as ReportResult<Findings>;
}
