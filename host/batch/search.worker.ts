import type { MessagePort } from "node:worker_threads";
import type { ModelOptions } from "../../agents/model/options.ts";
import { modelCallsOf, resumeRun } from "../resume-run.ts";
import { executeRun } from "../run.ts";
import { holdsRun, type RunRecord, savedResult } from "../run-folder.ts";
import type { Permit } from "../trust.ts";
import { type Ending, endingOf, failure } from "./order.ts";
import type { Lease } from "./queue/task-table.ts";

/** A search whose progress is kept in a run folder, in a queue's database, or nowhere. */
export type Errand =
  | { readonly record: RunRecord; readonly out?: string }
  | { readonly record: RunRecord; readonly queue: string; readonly lease: Lease; readonly permit: Permit };

/** Goes on from what the folder holds. A run that ended with failures starts again, with the replies that it did get. */
async function runInFolder(record: RunRecord, out: string | undefined, signal: AbortSignal) {
  // The record was made in this process, of what the caller named.
  const options = { signal, tools: record.tools, models: record.models as ModelOptions | undefined };
  if (out === undefined) return executeRun(record, options);
  const saved = savedResult(out);
  if (saved && "error" in endingOf(saved))
    return executeRun(record, { ...options, out, replacing: true, calls: await modelCallsOf(out) });
  return holdsRun(out) ? resumeRun(out, options) : executeRun(record, { ...options, out });
}

/** Any message on `stop` interrupts the search. There is no ending if another worker has taken the task. */
export default async function search(
  errand: Errand & { stop: MessagePort; env: NodeJS.ProcessEnv },
): Promise<Ending | undefined> {
  // A thread has the environment of its start, and the caller may have changed a key or a server since.
  for (const name of Object.keys(process.env)) if (!(name in errand.env)) delete process.env[name];
  Object.assign(process.env, errand.env);
  const controller = new AbortController();
  const { signal } = controller;
  errand.stop.once("message", () => controller.abort());
  if ("lease" in errand) return (await import("./queue/leased-search.ts")).searchOnLease(errand, signal);
  const { record, out } = errand;
  return runInFolder(record, out, signal).then(endingOf, failure);
}
