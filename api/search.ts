import { RUN } from "../host/option-names.ts";
import { runSearch } from "../host/run.ts";
import type { RunOptions } from "../host/run-options.ts";
import { checkOptions } from "../src/option-check.ts";
import type { TaskSpec } from "../src/problems/task.ts";

/** Searches for the best hypothesis of a task of any kind. A limit, or the signal, gives the best so far. */
export async function searchTask<Findings = unknown>(spec: TaskSpec, options: RunOptions = {}) {
  checkOptions(options, RUN);
  return runSearch<Findings>(spec, options);
}
