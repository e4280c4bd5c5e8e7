import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { BatchFolder } from "../../host/batch/batch-folder.ts";
import { readText } from "../../host/files.ts";
import { readRuleFile } from "../../host/rule-files.ts";
import { holdsRun, RUN_FILES, readRecord } from "../../host/run-folder.ts";
import { InputError } from "../../src/input-error.ts";
import { percent } from "../../src/reports/wording.ts";
import type { Rule } from "../../src/rules/rule.ts";

export interface Source {
  readonly path: string;
  /** Equal for runs on the same words. */
  readonly problem: string;
  readonly accuracy: number;
  readonly rules: readonly Rule[];
}

const Result = z.object({ accuracy: z.number() });

async function accuracyOf(run: string): Promise<number | undefined> {
  const path = join(run, RUN_FILES.result);
  if (!existsSync(path)) return undefined;
  const text = await readText(path);
  try {
    return Result.parse(JSON.parse(text)).accuracy;
  } catch {
    throw new InputError(`${path} is damaged.`);
  }
}

/** The runs that a path names: itself, or those of a batch. */
function runsAt(path: string): string[] {
  if (holdsRun(path) || !existsSync(join(path, "tasks"))) return [path];
  const batch = new BatchFolder(path);
  return batch
    .entries()
    .map(({ id }) => batch.runOf(id))
    .filter(holdsRun);
}

/** The laws at a path, or why they teach nothing. A rule file is taken on trust. */
async function sourceAt(path: string, minAccuracy: number): Promise<Source | string> {
  const isRun = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const task = isRun && readRecord(path).task;
  const accuracy = isRun ? await accuracyOf(path) : 1;
  if (accuracy === undefined) return "it has no result yet";
  if (accuracy < minAccuracy) return `it derives only ${percent(accuracy)} of its words`;
  const { rules, reading } = await readRuleFile(path);
  if (reading.raw) return "its rules replace characters, not sounds";
  return { path, problem: JSON.stringify(task || rules), accuracy, rules };
}

/** The best run on each problem, among run folders, batch folders and rule files. */
export async function solvedRuns(paths: readonly string[], minAccuracy: number) {
  const notices: string[] = [];
  const best = new Map<string, Source>();
  for (const path of paths.flatMap(runsAt)) {
    const source = await sourceAt(path, minAccuracy);
    if (typeof source === "string") {
      notices.push(`Left out ${path}: ${source}.`);
      continue;
    }
    const rival = best.get(source.problem);
    const [kept, other] = rival && rival.accuracy >= source.accuracy ? [rival, source] : [source, rival];
    best.set(source.problem, kept);
    if (other) notices.push(`Left out ${other.path}: it repeats ${kept.path}.`);
  }
  return { sources: [...best.values()], notices };
}
