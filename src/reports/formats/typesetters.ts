import type { FullEvidence } from "../../evidence/full-evidence.ts";
import { reportOf } from "../full-report.ts";
import { asHtml } from "./html.ts";
import { asLatex } from "./latex.ts";
import { asMarkdown } from "./markdown.ts";
import { asDelimited, asWorkbook } from "./spreadsheet.ts";

export const TYPESETTERS = { html: asHtml, markdown: asMarkdown, latex: asLatex };

export type ReportFormat = keyof typeof TYPESETTERS | "xlsx" | "csv" | "tsv";

/** All the evidence in one format: bytes for xlsx, and otherwise text. `examples` words are quoted for each law. */
export async function reportIn(format: ReportFormat, evidence: FullEvidence, title: string, examples = 12) {
  if (format === "xlsx") return asWorkbook(evidence);
  if (format === "csv" || format === "tsv") return asDelimited(evidence, format === "csv" ? "," : "\t");
  return TYPESETTERS[format](reportOf(evidence, title, examples));
}
