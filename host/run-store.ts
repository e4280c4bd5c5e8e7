import { join } from "node:path";
import type { Thread } from "../graphs/checkpoints.ts";
import type { RunSummary } from "../graphs/result.ts";
import { openCheckpointStore } from "./checkpoint-store.ts";
import { prepareFolder, RUN_FILES, type RunRecord, replaceFile } from "./run-folder.ts";
import { TraceWriter } from "./trace-writer.ts";

/** A run folder that this process alone may write, until it closes it. */
export class RunStore {
  readonly trace: TraceWriter;
  readonly thread: Thread;
  private readonly checkpoints: ReturnType<typeof openCheckpointStore>;

  constructor(
    readonly folder: string,
    record: RunRecord,
    fresh: boolean,
  ) {
    if (fresh) prepareFolder(folder);
    this.checkpoints = openCheckpointStore(folder);
    try {
      // Another run may have begun and ended here while this one waited for the lock.
      if (fresh) prepareFolder(folder);
      replaceFile(folder, RUN_FILES.record, JSON.stringify(record));
      this.trace = new TraceWriter(join(folder, RUN_FILES.trace));
    } catch (error) {
      this.checkpoints.close();
      throw error;
    }
    this.thread = {
      checkpointer: this.checkpoints.saver,
      id: "run",
      beforeCheckpoint: () => this.trace.sync(),
    };
  }

  conclude(result: RunSummary) {
    this.trace.flush();
    replaceFile(this.folder, RUN_FILES.rules, result.ruleFile);
    replaceFile(this.folder, RUN_FILES.result, `${JSON.stringify(result)}\n`);
  }

  close() {
    this.trace.close();
    this.checkpoints.close();
  }
}
