import { resolve } from "node:path";
import type { ModelOptions } from "../agents/model/options.ts";
import { modelSettingsOf } from "../agents/model/options.ts";
import { settingsOf } from "../graphs/options.ts";
import { InputError } from "../src/input-error.ts";
import { loadTask } from "../src/problems/load.ts";
import type { TaskSpec } from "../src/problems/task.ts";
import { RUN_FORMAT, type RunRecord, readRecord } from "./run-folder.ts";
import type { RunOptions } from "./run-options.ts";
import { checkTrust } from "./trust.ts";

/** The task of a run, which for a fork starts where the fork does. */
export const taskOf = ({ task, settings, fork }: RunRecord) => loadTask(task, settings, fork?.hypothesis);

const pathsIn = ({ tools = [] }: RunOptions) =>
  tools.flatMap((tool) => (typeof tool === "string" ? resolve(tool) : []));

/** Names what was given as an object, so that a run is never continued without it. */
function objectsIn({ tools = [], planner, coders = [], policy, teams }: RunOptions): string[] {
  return [
    ...tools.flatMap((tool) => (typeof tool === "string" ? [] : `tool ${tool.name}`)),
    ...(planner ? [`planner ${planner.name}`] : []),
    ...coders.map((coder) => `coder ${coder.name}`),
    ...(policy ? ["policy"] : []),
    ...(teams ? ["teams"] : []),
  ];
}

/**
 * The run in a folder, to be resumed or replayed. Paths of tools and lists of models in the options replace the
 * recorded ones.
 */
export function reopenedRecord(command: "resume" | "replay", run: string, options: RunOptions): RunRecord {
  const record = readRecord(run);
  const given = objectsIn(options);
  const missing = record.objects.filter((name) => !given.includes(name));
  if (missing.length > 0)
    throw new InputError(`The run was begun through the library, and needs again its ${missing.join(", ")}.`);
  const paths = pathsIn(options);
  if (options.models && !record.models)
    throw new InputError(`${run} has no models. To go on with some, use: verner fork ${run}`);
  checkTrust(command, run, record, { tools: paths.length > 0, models: options.models !== undefined });
  return {
    ...record,
    tools: paths.length > 0 ? paths : record.tools,
    ...(options.models && {
      models: modelSettingsOf({ ...(record.models as ModelOptions), models: options.models.models }),
    }),
  };
}

export const recordOf = (task: TaskSpec, options: RunOptions): RunRecord => ({
  format: RUN_FORMAT,
  task,
  settings: settingsOf(options),
  models: options.models && modelSettingsOf(options.models),
  tools: pathsIn(options),
  objects: objectsIn(options),
  notices: [...(options.notices ?? [])],
});
