import type { CascadeKey, Project } from "../../src/formats/project.ts";
import { nameOfLanguage } from "../../src/formats/project.ts";
import { InputError } from "../../src/input-error.ts";
import { MORPHEME_BOUNDARY } from "../../src/phonology/word.ts";
import { newickOf } from "../../src/problems/family/newick.ts";
import { branchesOf, treeWith } from "../../src/problems/family/tree.ts";
import type { ReportFormat } from "../../src/reports/formats/typesetters.ts";
import { reportIn } from "../../src/reports/formats/typesetters.ts";
import { titleFor } from "../../src/reports/full-report.ts";
import type { ExportFormat } from "../../src/rules/exports/export.ts";
import { exportCascade } from "../../src/rules/exports/export.ts";
import { printRuleFile } from "../../src/rules/rule-file.ts";
import { nameOfBranch, pathTo, supportOf } from "../document/branches.ts";
import { weigh } from "./evidence.ts";
import { lawsIn, listsUnder } from "./lists.ts";
import { listOf } from "./tables.ts";

export type Download = "rules" | ReportFormat | ExportFormat;

const EXPORTS: readonly Download[] = ["foma", "lexurgy", "brassica", "basic-action"];

/** The laws, a report on them, or the laws for another tool. Those of a family's daughter begin at the ancestor. */
export async function download(
  project: Project,
  key: CascadeKey,
  format: Download,
): Promise<string | Uint8Array> {
  const isFamily = project.kind === "family";
  for (const cascade of isFamily ? pathTo(project, key.daughters[0]!) : [key]) {
    const [fault] = lawsIn(project, cascade).faults;
    const name = isFamily ? nameOfBranch(project, cascade) : "the laws";
    if (fault) throw new InputError(`Line ${fault.number} of ${name} cannot be read: ${fault.reason}`);
  }
  const [list] = listsUnder(project, key);
  if (!list) throw new InputError(`The table has no words of ${nameOfBranch(project, key)}.`);
  const { pairs, rules, reading } = list;
  const forms = pairs.flatMap(({ protoform, otherProtoforms = [], reflex }) =>
    project.kind === "paradigm" ? [[MORPHEME_BOUNDARY], protoform, reflex] : [protoform, ...otherProtoforms],
  );
  const file = {
    ...(isFamily ? { rules, reading } : lawsIn(project, key).file),
    segments: [...new Set(forms.flat())].sort(),
  };
  if (format === "rules") return printRuleFile(file);
  if (EXPORTS.includes(format)) return exportCascade(file, format as ExportFormat).text;
  return reportIn(
    format as ReportFormat,
    weigh(project, key)[0]!.evidence,
    titleFor(listOf(project).languages, project.name),
  );
}

export function newick(project: Project): string {
  const { daughters, subgroups } = project.reconstruction!;
  const tree = treeWith(
    subgroups.map((group) => group.daughters),
    daughters,
  );
  const nodes = branchesOf(tree).map((node) => ({
    ...node,
    support: supportOf(project, { kind: "family", daughters: node.languages.map((at) => daughters[at]!) }),
  }));
  return `${newickOf(
    nodes,
    daughters.map((language) => nameOfLanguage(project, language)),
  )}\n`;
}
