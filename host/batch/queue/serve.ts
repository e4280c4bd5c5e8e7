import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { ModelOptions } from "../../../agents/model/options.ts";
import { namedIn, type Permit } from "../../trust.ts";
import { type Ending, failure, isInterrupted, VERSION } from "../order.ts";
import type { Outcome } from "../searches.ts";
import { Threads } from "../threads.ts";
import { PatientSaver } from "./checkpointer.ts";
import { Database, type Waiting } from "./database.ts";
import { HEARTBEAT_SECONDS, Jobs } from "./jobs.ts";
import { type Lease, TaskTable } from "./task-table.ts";

const POLL_MS = 250;

/** A task that outlives this many workers without reaching a checkpoint is taken to be what kills them. */
const MOST_STARTS = 5;

export interface WorkerOptions extends Waiting {
  /** How many tasks run at once. By default one for each core. */
  readonly jobs?: number;
  /** The paths of the tools that tasks may load. By default none. */
  readonly tools?: readonly string[];
  /** The models that tasks may ask, each with its key. By default none. How they are asked is the task's to say. */
  readonly models?: Pick<ModelOptions, "models">;
  readonly onOutcome?: (outcome: Outcome) => void;
}

class Worker {
  readonly jobs: Jobs;
  private readonly table: TaskTable;
  private readonly held = new Set<string>();

  constructor(
    private readonly queue: string,
    private readonly database: Database,
    private readonly options: WorkerOptions & { signal: AbortSignal; permit: Permit },
  ) {
    this.jobs = new Jobs(database, true);
    this.table = new TaskTable(database.pool);
  }

  /** The heart beats on the main thread, which no search can hold up. */
  async beat(): Promise<void> {
    await this.persist(() => this.jobs.renew([...this.held]));
    await this.rest(HEARTBEAT_SECONDS * 1000);
  }

  async takeJob(threads: Threads): Promise<void> {
    const job = await this.jobs.next();
    if (!job) return this.rest(POLL_MS);
    this.held.add(job.id);
    const task = await this.persist(() => this.table.take(job.key));
    const ending = task && (await this.runTask(task, threads));
    this.held.delete(job.id);
    // With no ending the job is another worker's by now, or soon expires.
    if (task && !ending) return;
    if (ending && isInterrupted(ending)) return this.jobs.handBack(job.id);
    await this.persist(() => this.jobs.complete(job.id));
    if (task && ending) this.options.onOutcome?.({ id: task.id, ...ending });
  }

  private async runTask(task: NonNullable<Awaited<ReturnType<TaskTable["take"]>>>, threads: Threads) {
    const { lease, record, starts, version } = task;
    const { signal, permit } = this.options;
    if (version !== VERSION)
      return this.fail(lease, {
        error: `It was submitted by Verner ${version}, and a worker has ${VERSION}.`,
      });
    if (starts > MOST_STARTS)
      return this.fail(lease, {
        error: `${MOST_STARTS} workers in a row died before it reached a checkpoint.`,
      });
    try {
      return await threads.run({ record, queue: this.queue, lease, permit }, signal);
    } catch (error) {
      return signal.aborted ? undefined : this.fail(lease, failure(error));
    }
  }

  private async fail(lease: Lease, ending: Ending): Promise<Ending | undefined> {
    const stored = await this.persist(() => this.table.report(lease, { from: 0, text: "" }, ending));
    return stored ? ending : undefined;
  }

  private persist<T>(work: () => Promise<T>): Promise<T> {
    return this.database.persist(work, this.options);
  }

  private rest(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.options.signal }).catch(() => {});
  }
}

/** Serves a queue until the signal is aborted, when its tasks go back to the queue with their checkpoints. */
export async function serveQueue(queue: string, options: WorkerOptions = {}): Promise<void> {
  const { jobs: count = availableParallelism(), onNotice } = options;
  const permit = namedIn(options);
  const database = new Database(queue, 3);
  const broken = new AbortController();
  const signal = AbortSignal.any([broken.signal, ...(options.signal ? [options.signal] : [])]);
  setMaxListeners(0, signal);
  const worker = new Worker(queue, database, { ...options, signal, permit });
  const repeat = async (act: () => Promise<void>) => {
    while (!signal.aborted) await act().catch((error) => signal.aborted || broken.abort(error));
  };
  const threads = new Threads(count);
  try {
    await worker.jobs.start(() => new PatientSaver(database, options).setup());
    onNotice?.(`Serving the queue, ${count} at a time.`);
    const lanes = Array.from({ length: count }, () => repeat(() => worker.takeJob(threads)));
    await Promise.all([...lanes, repeat(() => worker.beat())]);
    broken.signal.throwIfAborted();
  } finally {
    await threads.close();
    await worker.jobs.stop();
    await database.close();
  }
}
