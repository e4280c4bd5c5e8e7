import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { BatchFolder } from "../../host/batch/batch-folder.ts";
import { readText } from "../../host/files.ts";
import { DAUGHTERS_OF_RUN, readRuleFile } from "../../host/rule-files.ts";
import { holdsRun, RUN_FILES, readRecord } from "../../host/run-folder.ts";
import { groupBy } from "../../src/grouping.ts";
import { InputError } from "../../src/input-error.ts";
import { languageOfLaws, languageOfPairs } from "../../src/prior/language.ts";
import type { Cascade } from "../../src/prior/learn.ts";
import type { ReflexData } from "../../src/problems/reflexes/task.ts";
import { percent } from "../../src/reports/wording.ts";
import { parseRuleFile } from "../../src/rules/rule-file.ts";

export interface Source extends Cascade {
  readonly path: string;
  /** Equal for runs on the same words. */
  readonly problem: string;
  readonly accuracy: number;
}

const WELL_SUPPORTED = ["strong", "fair"];

const Result = z.object({
  accuracy: z.number(),
  ruleFile: z.string(),
  laws: z.array(z.object({ strength: z.string().optional() })).default([]),
});

/** A run's accuracy, and as JSON those of its laws that the words support too little. */
async function verdictOn(run: string) {
  const path = join(run, RUN_FILES.result);
  if (!existsSync(path)) return undefined;
  const text = await readText(path);
  try {
    const { accuracy, ruleFile, laws } = Result.parse(JSON.parse(text));
    const isWeak = (strength?: string) => strength !== undefined && !WELL_SUPPORTED.includes(strength);
    const weak = parseRuleFile(ruleFile).rules.filter((_, at) => isWeak(laws[at]?.strength));
    return { accuracy, weak: weak.map((rule) => JSON.stringify(rule)) };
  } catch {
    throw new InputError(`${path} is damaged.`);
  }
}

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();

/** The runs that a path names: itself, those of a batch, the daughters of a reconstruction, or those in a folder. */
function runsAt(path: string): string[] {
  if (!isFolder(path)) return [path];
  if (holdsRun(path))
    return isFolder(join(path, DAUGHTERS_OF_RUN)) ? runsAt(join(path, DAUGHTERS_OF_RUN)) : [path];
  if (existsSync(join(path, "tasks"))) {
    const batch = new BatchFolder(path);
    return batch
      .entries()
      .map(({ id }) => batch.runOf(id))
      .filter(holdsRun);
  }
  const runs = readdirSync(path)
    .sort()
    .map((name) => join(path, name))
    .filter(holdsRun);
  return runs.length > 0 ? runs.flatMap(runsAt) : [path];
}

/** The laws at a path, or why they teach nothing. Those that a user wrote are taken on trust. */
async function sourceAt(path: string, minAccuracy: number): Promise<Source | string> {
  const task = isFolder(path) ? readRecord(path).task : undefined;
  const verdict = task ? await verdictOn(path) : { accuracy: 1, weak: [] as string[] };
  if (!verdict) return "it has no result yet";
  const { accuracy, weak } = verdict;
  if (accuracy < minAccuracy) return `it derives only ${percent(accuracy)} of its words`;
  const file = await readRuleFile(path);
  if (file.reading.raw) return "its rules replace characters, not sounds";
  const rules = file.rules.filter((rule) => !weak.includes(JSON.stringify(rule)));
  if (rules.length === 0) return "it has no law that is strong or fair";
  const language =
    task?.kind === "reflexes"
      ? languageOfPairs((task.data as unknown as ReflexData).pairs)
      : languageOfLaws(file);
  return { path, problem: JSON.stringify(task ?? rules), accuracy, rules, language };
}

/** The best run on each problem, with its well-supported laws. The runs that one path names are a group. */
export async function solvedRuns(paths: readonly string[], minAccuracy: number) {
  const notices: string[] = [];
  const best = new Map<string, Source & { group: string }>();
  for (const group of paths)
    for (const path of runsAt(group)) {
      const source = await sourceAt(path, minAccuracy);
      if (typeof source === "string") {
        notices.push(`Left out ${path}: ${source}.`);
        continue;
      }
      const [rival, own] = [best.get(source.problem), { ...source, group }];
      const [kept, other] = rival && rival.accuracy >= source.accuracy ? [rival, own] : [own, rival];
      best.set(source.problem, kept);
      if (other) notices.push(`Left out ${other.path}: it repeats ${kept.path}.`);
    }
  const groups: Source[][] = [...groupBy([...best.values()], ({ group }) => group).values()];
  return { groups, notices };
}
