import { createRequire } from "node:module";
import type { Piscina } from "piscina";
import type { Hypothesis } from "../../src/search/hypothesis.ts";
import type { Drafter, Drafts } from "../../src/search/move.ts";
import { draftHere } from "../../tools/moves.ts";
import type { RunRecord } from "../run-folder.ts";
import { threadEntry } from "../thread-entry.ts";
import type { DraftOrder } from "./draft.worker.ts";

/** A thread takes about this long to become of use, so a shorter search starts none. */
const START_AFTER_MS = 2000;
/** A step has too few goals for more. */
const MOST_THREADS = 7;
/** One to work on and one in waiting, since the main thread hands out none while it drafts. */
const ORDERS_EACH = 2;

/** Shares a search's drafts between this thread and others. A move is a pure function, so it is the same on any. */
export class DraftingThreads {
  private readonly count: number;
  private readonly texts = new WeakMap<Hypothesis, string>();
  private pool?: Piscina<DraftOrder, Drafts>;
  private spentMs = 0;
  /** How many threads are ready, and how many orders they have. */
  private ready = 0;
  private orders = 0;
  private busyHere = false;
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly record: RunRecord,
    jobs: number,
    private readonly startAfterMs = START_AFTER_MS,
  ) {
    this.count = Math.min(jobs - 1, MOST_THREADS);
  }

  readonly draft: Drafter = async (move, hypothesis, request, signal) => {
    // A detour takes long, so it would be unwise to keep one waiting behind another.
    const hasRoom = () => this.orders < this.ready * (request.goal.detour ? 1 : ORDERS_EACH);
    while (this.busyHere && !hasRoom()) await new Promise<void>((resolve) => this.waiting.push(resolve));
    const [elsewhere, started] = [hasRoom(), performance.now()];
    if (elsewhere) this.orders++;
    else this.busyHere = true;
    try {
      signal?.throwIfAborted();
      return await (elsewhere
        ? this.order(hypothesis, { move: move.name, request }, signal)
        : draftHere(move, hypothesis, request, signal));
    } finally {
      if (elsewhere) this.orders--;
      else this.busyHere = false;
      this.spentMs += performance.now() - started;
      if (!this.pool && this.count > 0 && this.spentMs > this.startAfterMs) this.start(hypothesis);
      this.wake();
    }
  };

  async close(): Promise<void> {
    await this.pool?.destroy();
  }

  private start(hypothesis: Hypothesis): void {
    // Loaded here, so that a short search does not wait for it.
    const Pool: typeof Piscina = createRequire(import.meta.url)("piscina");
    this.pool = new Pool({
      filename: threadEntry("draft"),
      workerData: this.record,
      minThreads: this.count,
      maxThreads: this.count,
      concurrentTasksPerWorker: ORDERS_EACH,
    });
    for (let thread = 0; thread < this.count; thread++)
      this.order(hypothesis).then(
        () => {
          this.ready++;
          this.wake();
        },
        // The search ended first.
        () => {},
      );
  }

  private wake(): void {
    for (const resume of this.waiting.splice(0)) resume();
  }

  private async order(hypothesis: Hypothesis, order?: Omit<DraftOrder, "hypothesis">, signal?: AbortSignal) {
    if (!this.texts.has(hypothesis)) this.texts.set(hypothesis, JSON.stringify(hypothesis));
    return this.pool!.run({ ...order, hypothesis: this.texts.get(hypothesis)! }, { signal });
  }
}
