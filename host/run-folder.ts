import { existsSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { RunResult } from "../graphs/result.ts";
import { InputError } from "../src/input-error.ts";
import type { TaskSpec } from "../src/problems/task.ts";
import type { Hypothesis } from "../src/search/hypothesis.ts";
import { SearchSettings, STOP_REASONS } from "../src/search/settings.ts";
import { checkAllowed } from "./allowed-folders.ts";
import { DAUGHTERS_OF_RUN, RULES_OF_RUN } from "./rule-files.ts";

export const RUN_FORMAT = 1;

export const RUN_FILES = {
  record: "run.json",
  rules: RULES_OF_RUN,
  result: "result.json",
  trace: "trace.jsonl",
  checkpoints: "checkpoints.sqlite",
  digests: "digests.json",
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
  /** The report that a reconstruction was asked for, by absolute path. */
  report: z.string().optional(),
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
  const taken = [RUN_FILES.rules, RUN_FILES.result, RUN_FILES.trace, DAUGHTERS_OF_RUN].find((name) =>
    existsSync(join(folder, name)),
  );
  if (taken)
    throw new InputError(`${folder} already has ${taken}, which is never overwritten. Name another folder.`);
}

export function readRecord(folder: string): RunRecord {
  const path = join(folder, RUN_FILES.record);
  if (!holdsRun(folder))
    throw new InputError(`${folder} is not a run folder: it has no ${RUN_FILES.record}.`);
  checkAllowed(path);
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

/** Forgets a folder's search, so that it starts afresh. The record, the result and the laws stay until it has new ones. */
export function clearSearch(folder: string): void {
  mkdirSync(folder, { recursive: true });
  // The trace goes last, since checkpoints count on its events.
  const { checkpoints, trace } = RUN_FILES;
  for (const name of [`${checkpoints}-wal`, `${checkpoints}-journal`, checkpoints, trace])
    rmSync(join(folder, name), { force: true });
}
