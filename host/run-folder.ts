import { existsSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { RunResult } from "../graphs/result.ts";
import { InputError } from "../src/input-error.ts";
import type { TaskSpec } from "../src/problems/task.ts";
import type { Hypothesis } from "../src/search/hypothesis.ts";
import { SearchSettings, STOP_REASONS } from "../src/search/settings.ts";
import { RULES_OF_RUN } from "./rule-files.ts";

export const RUN_FORMAT = 1;

export const RUN_FILES = {
  record: "run.json",
  rules: RULES_OF_RUN,
  result: "result.json",
  trace: "trace.jsonl",
  checkpoints: "checkpoints.sqlite",
} as const;

/** What was asked for: all that is needed to do the run again. It never holds a key. */
const RunRecord = z.object({
  format: z.literal(RUN_FORMAT),
  task: z.object({ kind: z.string().regex(/^[a-z-]+$/), data: z.custom<TaskSpec["data"]>() }),
  settings: SearchSettings,
  models: z.unknown().optional(),
  /** Tool modules and MCP configurations, by absolute path. */
  tools: z.array(z.string()),
  /** The tools, agents and policy that were given as objects, which no file can hold. */
  objects: z.array(z.string()),
  notices: z.array(z.string()),
  /** The run whose stored replies stand in for the models, and where a clock or the user stopped it. */
  replay: z
    .object({
      run: z.string(),
      stop: z.object({ step: z.number(), reason: z.enum(STOP_REASONS) }).optional(),
    })
    .optional(),
  /** Where a fork starts, in place of the task's own start. */
  fork: z.object({ run: z.string(), node: z.number(), hypothesis: z.custom<Hypothesis>() }).optional(),
});
export type RunRecord = z.output<typeof RunRecord>;

export const holdsRun = (folder: string) => existsSync(join(folder, RUN_FILES.record));

export const holdsEvents = (folder: string) =>
  Boolean(statSync(join(folder, RUN_FILES.trace), { throwIfNoEntry: false })?.size);

/** Makes the folder if need be, and refuses one in which a new run would overwrite anything. */
export function prepareFolder(folder: string) {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new InputError(`Cannot make the run folder ${folder}: ${(error as Error).message}`);
  }
  if (holdsRun(folder))
    throw new InputError(
      `${folder} holds an earlier run, which is never overwritten. Name another folder, or continue it with: verner resume ${folder}`,
    );
  const taken = [RUN_FILES.rules, RUN_FILES.result, RUN_FILES.trace].find((name) =>
    existsSync(join(folder, name)),
  );
  if (taken)
    throw new InputError(`${folder} has a ${taken}, which is never overwritten. Name another folder.`);
}

export function readRecord(folder: string): RunRecord {
  const path = join(folder, RUN_FILES.record);
  if (!holdsRun(folder))
    throw new InputError(`${folder} is not a run folder: it has no ${RUN_FILES.record}.`);
  let json: { format?: unknown } | null;
  try {
    json = JSON.parse(readFileSync(path, "utf8"));
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${(error as Error).message}`);
  }
  if (Number(json?.format) > RUN_FORMAT)
    throw new InputError(`${path} has format ${json?.format}, which needs a later version of Verner.`);
  const parsed = RunRecord.safeParse(json);
  if (!parsed.success) throw new InputError(`${path} is damaged:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

/** The result that a run last saved. A power cut may have emptied the file, which is the same as having none. */
export function savedResult(folder: string): RunResult | undefined {
  try {
    return JSON.parse(readFileSync(join(folder, RUN_FILES.result), "utf8"));
  } catch {
    return undefined;
  }
}

/** Whether a file is missing or empty, or holds one of these texts, so that nothing of the user's is in it. */
const isUnedited = (path: string, texts: readonly (string | undefined)[]) =>
  !existsSync(path) || ["", ...texts].includes(readFileSync(path, "utf8"));

/** The name under which a run's laws can be saved without losing an edit. */
export function freeRuleFile(folder: string, text: string): string {
  const own = [text, savedResult(folder)?.ruleFile];
  for (let nth = 0; ; nth++) {
    const name = nth === 0 ? RUN_FILES.rules : `rules-found${nth > 1 ? `-${nth}` : ""}.txt`;
    if (isUnedited(join(folder, name), own)) return name;
  }
}

/** Empties a run folder for a fresh start, unless its rules were edited. */
export function clearRun(folder: string): void {
  const rules = join(folder, RUN_FILES.rules);
  if (!isUnedited(rules, [savedResult(folder)?.ruleFile]))
    throw new InputError(`${rules} was edited, so its run is not done again. Move the file away first.`);
  // The result goes last, so that a folder which is half cleared is cleared again.
  for (const name of [
    RUN_FILES.rules,
    RUN_FILES.checkpoints,
    RUN_FILES.trace,
    RUN_FILES.record,
    RUN_FILES.result,
  ])
    rmSync(join(folder, name), { force: true });
}
