import { setMaxListeners } from "node:events";
import type { SearchContext } from "../graphs/search-context.ts";
import { searchGraph } from "../graphs/search-graph.ts";
import type { SearchState, SearchUpdate } from "../graphs/state.ts";
import type { StopReason } from "../src/search/settings.ts";

const CHECKPOINT_SECONDS = 0.5;

/** A leg lasts this many times as long as the last checkpoint took, so a slow disk gets fewer of them. */
const WORK_PER_CHECKPOINT = 25;

/** The longest delay that a timer takes. */
const LONGEST_MS = 2 ** 31 - 1;

export interface Course {
  readonly from: Partial<SearchState>;
  readonly checkpointSeconds?: number;
  /** Called between steps. It may end the search. */
  readonly between: () => StopReason | undefined;
  readonly save?: (state: SearchState) => Promise<void>;
}

/**
 * Runs the graph to its end, pausing it for each checkpoint. A step has five or more supersteps and may take
 * a millisecond, so a checkpoint at each of them would cost more than the search.
 */
export async function runInLegs(context: SearchContext, course: Course): Promise<SearchState> {
  const { from, between, save, checkpointSeconds = CHECKPOINT_SECONDS } = course;
  const { seconds } = context.settings;
  const clock = seconds ? AbortSignal.timeout(Math.min(Math.ceil(seconds * 1000), LONGEST_MS)) : undefined;
  const signal = AbortSignal.any([context.signal, clock].filter((source) => !!source));
  // Every coder of a step may be waiting on it.
  setMaxListeners(0, signal);
  let pauseAt = performance.now() + checkpointSeconds * 1000;
  let moved = false;
  const halt = () => {
    const reason = between();
    if (context.signal?.aborted) return "interrupted";
    if (clock?.aborted) return "time-limit";
    const due = save && moved && performance.now() >= pauseAt;
    moved = true;
    return reason ?? (due ? "pause" : undefined);
  };
  const graph = searchGraph({ ...context, signal, halt }).compile();

  for (let state = from; ; ) {
    moved = false;
    const reached = await graph.invoke(state as SearchUpdate, { recursionLimit: Number.MAX_SAFE_INTEGER });
    state = reached;
    const paused = performance.now();
    await save?.(reached);
    if (reached.stopReason) return reached;
    const now = performance.now();
    pauseAt =
      now + checkpointSeconds * Math.max(1000, (WORK_PER_CHECKPOINT * (now - paused)) / CHECKPOINT_SECONDS);
  }
}
