import type { MessagePort } from "node:worker_threads";
import { resume } from "../../api/resume.ts";
import { executeRun } from "../run.ts";
import { holdsRun, type RunRecord } from "../run-folder.ts";
import { type Ending, failure } from "./order.ts";
import type { Lease } from "./queue/task-table.ts";

/** A search whose progress is kept in a run folder, in a queue's database, or nowhere. */
export type Errand =
  | { readonly record: RunRecord; readonly out?: string }
  | { readonly record: RunRecord; readonly queue: string; readonly lease: Lease };

/** Any message on `stop` interrupts the search. There is no ending if another worker has taken the task. */
export default async function search(errand: Errand & { stop: MessagePort }): Promise<Ending | undefined> {
  const controller = new AbortController();
  const { signal } = controller;
  errand.stop.once("message", () => controller.abort());
  if ("lease" in errand) return (await import("./queue/leased-search.ts")).searchOnLease(errand, signal);
  const { record, out } = errand;
  const running =
    out !== undefined && holdsRun(out) ? resume(out, { signal }) : executeRun(record, { out, signal });
  return running.then((result) => ({ result }), failure);
}
