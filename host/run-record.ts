import type { ModelOptions } from "../agents/model/options.ts";
import { modelSettingsOf } from "../agents/model/options.ts";
import { settingsOf } from "../graphs/options.ts";
import { InputError } from "../src/input-error.ts";
import { loadTask } from "../src/problems/load.ts";
import type { TaskSpec } from "../src/problems/task.ts";
import { RUN_FORMAT, type RunRecord, readRecord } from "./run-folder.ts";
import type { RunOptions } from "./run-options.ts";
import { migrateChoices, NotPermitted, namedIn } from "./trust.ts";

/** The task of a run, which for a fork starts where the fork does. */
export const taskOf = ({ task, settings, fork }: RunRecord) => loadTask(task, settings, fork?.hypothesis);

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
export function reopenedRecord(run: string, options: RunOptions): RunRecord {
  const record = readRecord(run);
  const given = objectsIn(options);
  const missing = record.objects.filter((name) => !given.includes(name));
  if (missing.length > 0)
    throw new InputError(`The run was begun through the library, and needs again its ${missing.join(", ")}.`);
  const paths = [...namedIn(options).tools];
  if (options.models && !record.models)
    throw new InputError(`${run} has no models. To go on with some, use: verner fork ${run}`);
  migrateChoices(record);
  return {
    ...record,
    tools: paths.length > 0 ? paths : record.tools,
    ...(options.models && {
      models: modelSettingsOf({ ...(record.models as ModelOptions), models: options.models.models }),
    }),
  };
}

/** For `catch`: says how to allow what a stranger's run names. */
export const refusing = (command: "resume" | "replay", run: string) => (error: unknown) => {
  const situation = `${run} was not begun by you on this machine`;
  throw error instanceof NotPermitted ? error.of(situation, [command, run]) : error;
};

export const recordOf = (task: TaskSpec, options: RunOptions): RunRecord => ({
  format: RUN_FORMAT,
  task,
  settings: settingsOf(options),
  models: options.models && modelSettingsOf(options.models),
  tools: [...namedIn(options).tools],
  objects: objectsIn(options),
  notices: [...(options.notices ?? [])],
});
