import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { TABLE } from "../host/option-names.ts";
import { pageHtml } from "../host/pages.ts";
import { readRuleFile } from "../host/rule-files.ts";
import { holdsRun, RUN_FILES, readRecord } from "../host/run-folder.ts";
import { openWords } from "../host/word-files.ts";
import type { Project } from "../src/formats/project.ts";
import type { TableOptions } from "../src/formats/table.ts";
import { checkOptions } from "../src/option-check.ts";
import type { Entries } from "../src/problems/hidden/hidden-forms.ts";
import { projectFrom, projectOfTask } from "../src/problems/project-tasks.ts";
import { hypothesisOfRun } from "./fork.ts";

export interface WorkbenchOptions
  extends TableOptions,
    Pick<Project["options"], "from" | "to" | "transcription"> {}

async function projectAt(path: string, options: WorkbenchOptions): Promise<Project> {
  if (!holdsRun(path)) return projectFrom(await openWords(path), options);
  const { task } = readRecord(path);
  const hasLaws = task.kind !== "family" && existsSync(join(path, RUN_FILES.rules));
  const project = projectOfTask(
    basename(resolve(path)),
    task,
    hasLaws ? await readRuleFile(path) : undefined,
  );
  if (task.kind !== "paradigm" || !hasLaws) return project;
  return { ...project, affixes: (await hypothesisOfRun(path)).hypothesis.lexicon as Entries };
}

/** The workbench as one page that needs nothing else, with a word list, a project or a run open in it, or empty. */
export async function workbenchHtml(path?: string, options: WorkbenchOptions = {}): Promise<string> {
  checkOptions(options, [...TABLE, "from", "to", "transcription"]);
  return pageHtml("workbench", "Verner", path === undefined ? null : await projectAt(path, options));
}
