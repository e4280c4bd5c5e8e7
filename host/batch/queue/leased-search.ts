import type { TraceEvent } from "../../../traces/events.ts";
import { executeRun } from "../../run.ts";
import type { RunRecord } from "../../run-folder.ts";
import { NotPermitted, type Permit } from "../../trust.ts";
import { type Ending, endingOf, failure, isInterrupted } from "../order.ts";
import { PatientSaver } from "./checkpointer.ts";
import { Database } from "./database.ts";
import { type Lease, TaskTable } from "./task-table.ts";

const REFUSAL = "The task names a tool or a model that its worker was not started with";
const WORKER = ["worker", "--queue", "URL"];

/** A thread serves one queue, and keeps its connection from task to task. */
let shared: Database | undefined;

/** Runs a task from its last checkpoint, and stores its ending. Gives none if the lease has lapsed. */
export async function searchOnLease(
  { record, queue, lease, permit }: { record: RunRecord; queue: string; lease: Lease; permit: Permit },
  signal: AbortSignal,
): Promise<Ending | undefined> {
  shared ??= new Database(queue, 1);
  const database = shared;
  const table = new TaskTable(database.pool);
  const checkpointer = new PatientSaver(database, { signal });

  const events: TraceEvent[] = [];
  const report = (ending?: Ending) => {
    const from = events[0]?.seq ?? 0;
    const text = events.splice(0).reduce((lines, event) => `${lines}${JSON.stringify(event)}\n`, "");
    return database.persist(() => table.report(lease, { from, text }, ending), { signal });
  };
  const beforeCheckpoint = async () => {
    if (!(await report())) throw new Error("Another worker has taken this task.");
  };
  const ending = await executeRun(record, {
    signal,
    permit,
    onEvent: (event) => events.push(event),
    thread: { checkpointer, id: lease.key, beforeCheckpoint },
  }).then(endingOf, (error) => failure(error instanceof NotPermitted ? error.of(REFUSAL, WORKER) : error));

  if (isInterrupted(ending)) return ending;
  // What fails while the worker is stopping may have failed of that, so another worker tries it.
  if (("error" in ending && signal.aborted) || !(await report(ending))) return undefined;
  // A search that ended without a model or a tool starts afresh when it is submitted again.
  if ("result" in ending || ending.partial) await checkpointer.deleteThread(lease.key);
  return ending;
}
