import type { TaskSpec } from "../src/problems/task.ts";
import { startSandbox } from "../tools/sandbox/sandbox.ts";
import { loadTools } from "./plug-ins/load.ts";
import { isDiskFull, type RunRecord } from "./run-folder.ts";
import type { RunOptions } from "./run-options.ts";
import { recordOf } from "./run-record.ts";
import type { RunResult } from "./run-result.ts";
import { Sitting, type SittingOptions } from "./sitting.ts";
import { untraced } from "./tracing.ts";

export type { RunOptions, RunResult };

/** Does what a record asks for, and lets go of the folder and the tools whatever happens. */
export const carryOut = (record: RunRecord, options: SittingOptions): Promise<RunResult> =>
  untraced(async () => {
    startSandbox();
    const objects = (options.tools ?? []).filter((tool) => typeof tool !== "string");
    const plugIns = await loadTools([...record.tools, ...objects], record);
    const sitting = new Sitting(record, plugIns.tools, options);
    try {
      return await sitting.search();
    } catch (error) {
      const { out } = options;
      if (out === undefined || !isDiskFull(error)) throw error;
      const advice = sitting.store
        ? ` Its last checkpoint is whole. Make room, then: verner resume ${out}`
        : "";
      throw new Error(`Cannot write to ${out}: the disk is full or failing.${advice}`, { cause: error });
    } finally {
      await plugIns.close();
      sitting.store?.close();
    }
  }, options.nested);

/** Searches for the best hypothesis of a task. A limit, or the signal, gives the best so far. */
export const runSearch = async <Findings = unknown>(spec: TaskSpec, options: RunOptions = {}) =>
  (await carryOut(recordOf(spec, options), options)) as RunResult<Findings>;
