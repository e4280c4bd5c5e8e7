import { resolve } from "node:path";
import { InputError } from "../src/input-error.ts";
import { SearchSettings } from "../src/search/settings.ts";
import type { TaskSpec } from "../src/tasks/task.ts";
import { RUN_FORMAT, type RunRecord } from "../traces/run-folder.ts";
import type { RunOptions } from "./run-options.ts";

export function settingsOf(options: object): SearchSettings {
  const parsed = SearchSettings.safeParse(options);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  throw new InputError(`Option ${String(path[0])}: ${message}`);
}

/** Names what was given as an object, so that a run is never continued without it. */
export function objectsIn({ tools = [], planner, coders = [], policy, teams }: RunOptions): string[] {
  return [
    ...tools.flatMap((tool) => (typeof tool === "string" ? [] : `tool ${tool.name}`)),
    ...(planner ? [`planner ${planner.name}`] : []),
    ...coders.map((coder) => `coder ${coder.name}`),
    ...(policy ? ["policy"] : []),
    ...(teams ? ["teams"] : []),
  ];
}

export const recordOf = (task: TaskSpec, options: RunOptions): RunRecord => ({
  format: RUN_FORMAT,
  task,
  settings: settingsOf(options),
  models: options.models,
  tools: (options.tools ?? []).flatMap((tool) => (typeof tool === "string" ? resolve(tool) : [])),
  objects: objectsIn(options),
  notices: [...(options.notices ?? [])],
});
