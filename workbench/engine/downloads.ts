import type { Project } from "../../src/formats/project.ts";
import { InputError } from "../../src/input-error.ts";
import { MORPHEME_BOUNDARY } from "../../src/phonology/word.ts";
import { asLingPy } from "../../src/reports/formats/lingpy.ts";
import type { ReportFormat } from "../../src/reports/formats/typesetters.ts";
import { reportIn, TYPESETTERS } from "../../src/reports/formats/typesetters.ts";
import { titleFor } from "../../src/reports/full-report.ts";
import { reconstructionReportOf } from "../../src/reports/reconstruction-report.ts";
import type { ExportFormat } from "../../src/rules/exports/export.ts";
import { exportCascade } from "../../src/rules/exports/export.ts";
import { printRuleFile } from "../../src/rules/rule-file.ts";
import { inflectionsOf, lawsIn, listOf, weigh } from "./analysis.ts";
import type { FamilyFindings } from "./searches.ts";
export type Download = "rules" | ReportFormat | ExportFormat;

const EXPORTS: readonly Download[] = ["foma", "lexurgy", "brassica", "basic-action"];

/** The laws, a report on them, or the laws for another tool. */
export async function download(project: Project, format: Download): Promise<string | Uint8Array> {
  const {
    file,
    faults: [fault],
  } = lawsIn(project);
  if (fault) throw new InputError(`Line ${fault.line} of the laws cannot be read: ${fault.reason}`);
  const forms =
    project.kind === "paradigm"
      ? [
          [MORPHEME_BOUNDARY],
          ...inflectionsOf(project).paradigm.rows.flatMap(({ forms }) =>
            forms.filter((form) => form !== null),
          ),
        ]
      : listOf(project).pairs.flatMap(({ protoform, otherProtoforms = [] }) => [
          protoform,
          ...otherProtoforms,
        ]);
  const whole = { ...file, segments: [...new Set(forms.flat())].sort() };
  if (format === "rules") return printRuleFile(whole);
  if (EXPORTS.includes(format)) return exportCascade(whole, format as ExportFormat).text;
  return reportIn(format as ReportFormat, weigh(project), titleFor(listOf(project).languages, project.name));
}

export function familyDownload(
  { found, table }: FamilyFindings,
  format: keyof typeof TYPESETTERS | "newick" | "lingpy",
): string {
  if (format === "newick") return `${found.tree}\n`;
  return format === "lingpy"
    ? asLingPy(found, table, true)
    : TYPESETTERS[format](reconstructionReportOf(found));
}
