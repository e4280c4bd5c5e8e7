import type { SearchSettings } from "../search/settings.ts";
import type { CreateTask, Task, TaskSpec } from "./task.ts";

/** Loads only the kind of task that is asked for, which keeps start-up short. */
export async function loadTask({ kind, data }: TaskSpec, settings: SearchSettings): Promise<Task> {
  const { createTask }: { createTask: CreateTask } = await import(`./${kind}/task.ts`);
  return createTask(data, settings);
}
