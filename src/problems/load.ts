import { FLAT_PRIOR } from "../prior/prior.ts";
import type { Hypothesis } from "../search/hypothesis.ts";
import type { SearchSettings } from "../search/settings.ts";
import type { CreateTask, Task, TaskSpec } from "./task.ts";

/** Loads only the kind of task that is asked for, which keeps start-up short. A fork gives its own `start`. */
export async function loadTask(
  { kind, data }: TaskSpec,
  settings: SearchSettings,
  start?: Hypothesis,
): Promise<Task> {
  const { createTask }: { createTask: CreateTask } = await import(`./${kind}/task.ts`);
  const { grammar, without } = settings;
  const task = createTask(
    data,
    without.includes("prior") ? { ...settings, grammar: { ...grammar, prior: FLAT_PRIOR } } : settings,
  );
  return start ? Object.assign(task, { start }) : task;
}
