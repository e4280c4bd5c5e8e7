import { resolve } from "node:path";
import { modelSettingsOf } from "../agents/model/options.ts";
import { settingsOf } from "../graphs/options.ts";
import { InputError } from "../src/input-error.ts";
import { loadTask } from "../src/problems/load.ts";
import type { TaskSpec } from "../src/problems/task.ts";
import { RUN_FORMAT, type RunRecord } from "./run-folder.ts";
import type { RunOptions } from "./run-options.ts";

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

/** The recorded run with the tools of these options. Paths of tools replace the recorded ones, which may have moved. */
export function withOptions(record: RunRecord, options: RunOptions): RunRecord {
  const given = objectsIn(options);
  const missing = record.objects.filter((name) => !given.includes(name));
  if (missing.length > 0)
    throw new InputError(`The run was begun through the library, and needs again its ${missing.join(", ")}.`);
  const paths = pathsIn(options);
  return { ...record, tools: paths.length > 0 ? paths : record.tools };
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
