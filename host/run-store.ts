import { readdirSync } from "node:fs";
import { join } from "node:path";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import type { Thread } from "../graphs/checkpoints.ts";
import type { RunSummary } from "../graphs/result.ts";
import { lockDatabase } from "./folder-lock.ts";
import { writablePath, writeWhole } from "./output-file.ts";
import { removeUnlessEdited, saveRules, saveUnlessEdited } from "./own-files.ts";
import { prepareFolder, RUN_FILES, type RunRecord } from "./run-folder.ts";
import { TraceWriter } from "./trace-writer.ts";

/** A run folder that this process alone may write, until it closes it. */
export class RunStore {
  readonly trace: TraceWriter;
  readonly thread: Thread;
  private readonly lock: ReturnType<typeof lockDatabase>;

  constructor(
    readonly folder: string,
    record: RunRecord,
    fresh: boolean,
  ) {
    if (fresh) prepareFolder(folder);
    const trace = writablePath(folder, RUN_FILES.trace);
    this.lock = lockDatabase(
      writablePath(folder, RUN_FILES.checkpoints),
      `${folder} is in use by a run that is still going.`,
    );
    try {
      // Another run may have begun and ended here while this one waited for the lock.
      if (fresh) prepareFolder(folder);
      writeWhole(join(folder, RUN_FILES.record), JSON.stringify(record));
      this.trace = new TraceWriter(trace);
    } catch (error) {
      this.lock.release();
      throw error;
    }
    this.thread = {
      checkpointer: new SqliteSaver(this.lock.database),
      id: "run",
      beforeCheckpoint: () => this.trace.sync(),
    };
  }

  /** Saves the result. A rule file that the user has edited stays as it is, and the result's notices say so. */
  conclude<Result extends RunSummary>(found: Result): Result {
    this.trace.flush();
    const { folder } = this;
    const name = saveRules(folder, found.ruleFile);
    const notice = `${join(folder, RUN_FILES.rules)} was edited, and is left as it is. The laws that the search found are in ${name}.`;
    const alternatives = found.alternatives?.map((alternative, nth) => {
      const file = `alternative-${nth + 1}.txt`;
      return saveUnlessEdited(folder, file, alternative.ruleFile) ? { ...alternative, file } : alternative;
    });
    // The run may have ended before, with more alternatives.
    for (const file of readdirSync(folder))
      if (Number(/^alternative-(\d+)\.txt$/.exec(file)?.[1]) > (alternatives?.length ?? 0))
        removeUnlessEdited(folder, file);
    const notices = name === RUN_FILES.rules ? found.notices : [...found.notices, notice];
    const result = { ...found, notices, ...(alternatives && { alternatives }) };
    writeWhole(join(folder, RUN_FILES.result), `${JSON.stringify(result)}\n`);
    return result;
  }

  close() {
    this.trace.close();
    this.lock.release();
  }
}
