import { appendFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RunSummary } from "../../graphs/result.ts";
import { checkOptions } from "../../src/option-check.ts";
import { BATCH_CONTROLS, SEARCH, WORD_LIST } from "../option-names.ts";
import { writablePath } from "../output-file.ts";
import { RESULTS_FILE } from "./batch-folder.ts";
import { isInterrupted, type TaskId } from "./order.ts";
import { type BatchControls, type Outcome, runSearches } from "./searches.ts";
import { readTaskFile, type TaskFileOptions } from "./task-file.ts";

export type BatchOptions = TaskFileOptions & BatchControls;

/** A task's result, less what depends on where and when it ran. Its kind of task adds fields of its own. */
export type BatchLine = { readonly id: TaskId } & (Lasting | ({ readonly error: string } & Partial<Lasting>));

type Lasting = Omit<RunSummary, "format" | "seconds" | "run" | "ruleFile">;

const lastingOf = ({ format, seconds, run, ruleFile, ...lasting }: RunSummary): Lasting => lasting;

function lineOf(outcome: Outcome): BatchLine {
  const { id } = outcome;
  if ("result" in outcome) return { id, ...lastingOf(outcome.result) };
  return { id, error: outcome.error, ...(outcome.partial && lastingOf(outcome.partial)) };
}

/** Runs the tasks of a JSON Lines file, and yields a line for each, in the file's order. */
export async function* batch(path: string, options: BatchOptions = {}): AsyncGenerator<BatchLine> {
  checkOptions(options, [...SEARCH, ...BATCH_CONTROLS, "language", "reading"]);
  checkOptions(options.reading ?? {}, WORD_LIST);
  const { jobs, out, queue, signal, onProgress, onNotice, ...common } = options;
  const searches = await readTaskFile(path, common);
  let folder: string | undefined;
  const controls: BatchControls = {
    ...{ jobs, out, queue, signal, onNotice },
    onProgress(progress) {
      folder = progress.folder;
      onProgress?.(progress);
    },
  };
  const draft = () => writablePath(folder!, `.${RESULTS_FILE}.new`);
  let ended = 0;
  for await (const outcome of runSearches(searches, controls)) {
    const line = lineOf(outcome);
    if (folder !== undefined && !isInterrupted(outcome))
      (ended++ === 0 ? writeFileSync : appendFileSync)(draft(), `${JSON.stringify(line)}\n`);
    // The file is there only when it is whole. The folder is still locked at this point.
    if (ended === searches.length) renameSync(draft(), join(folder!, RESULTS_FILE));
    yield line;
  }
}
