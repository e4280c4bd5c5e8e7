import { existsSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { TABLE } from "../host/option-names.ts";
import { pageHtml } from "../host/pages.ts";
import { readRuleFile } from "../host/rule-files.ts";
import { holdsRun, RUN_FILES, readRecord } from "../host/run-folder.ts";
import { openWords } from "../host/word-files.ts";
import type { Project } from "../src/formats/project.ts";
import { cascadeKeyOf, linesOf, withGrades, withLines } from "../src/formats/project.ts";
import type { TableOptions } from "../src/formats/table.ts";
import { lineOfRow } from "../src/formats/table.ts";
import { objectIn } from "../src/json.ts";
import { checkOptions } from "../src/option-check.ts";
import type { FamilyTable } from "../src/problems/family/table.ts";
import type { Entries } from "../src/problems/hidden/hidden-forms.ts";
import { projectFrom, projectOfTask } from "../src/problems/project-opening.ts";
import type { FindingsWithLaws } from "../src/problems/project-reconstruction.ts";
import { withFindings } from "../src/problems/project-reconstruction.ts";
import { affixesOf } from "../src/problems/project-tasks.ts";
import { hypothesisOfRun } from "./fork.ts";
import { gradedLawsOf } from "./review/materials.ts";

export interface WorkbenchOptions
  extends TableOptions,
    Pick<Project["options"], "from" | "to" | "transcription"> {}

/** The project with what a run of `reconstruct` has found, if it has a result yet. */
function withResultOf(run: string, project: Project, table: FamilyTable): Project {
  const path = join(run, RUN_FILES.result);
  const result = existsSync(path) ? objectIn(readFileSync(path, "utf8")) : undefined;
  if (!result?.etyma) return project;
  // The project has a row for each set, whatever shape the run's file had.
  const rows = table.sets.map((set, at) => ({ ...set, line: lineOfRow(at), lines: undefined }));
  const isPartial = result.stopReason === "interrupted" || !result.branches;
  return withFindings(project, { ...table, sets: rows }, result as unknown as FindingsWithLaws, isPartial);
}

async function projectOfRun(run: string): Promise<Project> {
  const { task } = readRecord(run);
  const hasLaws = task.kind !== "family" && existsSync(join(run, RUN_FILES.rules));
  const project = projectOfTask(basename(resolve(run)), task, hasLaws ? await readRuleFile(run) : undefined);
  if (task.kind === "family") return withResultOf(run, project, task.data as unknown as FamilyTable);
  if (!hasLaws) return project;
  const key = cascadeKeyOf(project);
  if (task.kind !== "paradigm")
    return withLines(project, key, withGrades(linesOf(project, key), await gradedLawsOf(run)));
  const inflections = project.table.columns.slice(1).map(({ id }) => id);
  const { lexicon } = (await hypothesisOfRun(run)).hypothesis;
  return { ...project, affixes: affixesOf(lexicon as Entries, inflections) };
}

const projectAt = async (path: string, options: WorkbenchOptions) =>
  holdsRun(path) ? projectOfRun(path) : (await projectFrom(await openWords(path), options)).project;

/** The workbench as one page that needs nothing else, with a word list, a project or a run open in it, or empty. */
export async function workbenchHtml(path?: string, options: WorkbenchOptions = {}): Promise<string> {
  checkOptions(options, [...TABLE, "from", "to", "transcription"]);
  return pageHtml("workbench", "Verner", path === undefined ? null : await projectAt(path, options));
}
