import type { RunnableConfig } from "@langchain/core/runnables";
import { type BaseCheckpointSaver, emptyCheckpoint } from "@langchain/langgraph";
import { InputError } from "../src/input-error.ts";
import type { Totals } from "./event-log.ts";
import type { SearchState } from "./state.ts";

const CHECKPOINT_FORMAT = 1;
const CHANNEL = "leg";

const DEFAULT_SECONDS = 0.5;
/** A checkpoint that takes longer than this to save lengthens the interval, so a slow disk gets fewer. */
const QUICK_SAVE_MS = 20;

/** Where checkpoints are kept. A search on a thread that has some continues from the last. */
export interface Thread {
  readonly checkpointer: BaseCheckpointSaver;
  readonly id: string;
  /** Keeps them apart from the thread's other checkpoints. */
  readonly namespace?: string;
  /** Awaited before each checkpoint, to store the events so far. A continued search numbers on from there. */
  readonly beforeCheckpoint?: () => void | Promise<void>;
}

/** Where a run stood between two steps. */
export interface Progress extends Totals {
  readonly state: SearchState;
  readonly seconds: number;
}

/** A checkpoint: the progress, less the first `kept` items of each list, which are as in the one before. */
interface Delta extends Omit<Progress, "state"> {
  readonly format: number;
  readonly state: Channels;
  readonly kept: Readonly<Record<string, number>>;
}

type Channels = Record<string, unknown>;

function difference(before: Channels, after: Channels) {
  const state = { ...after };
  const kept: Record<string, number> = {};
  for (const [name, list] of Object.entries(after)) {
    const earlier = before[name];
    if (!Array.isArray(list) || !Array.isArray(earlier)) continue;
    const changed = list.findIndex((item, at) => item !== earlier[at]);
    kept[name] = changed < 0 ? list.length : changed;
    state[name] = list.slice(kept[name]);
  }
  return { state, kept };
}

function restore(before: Channels, delta: Delta): Channels {
  const state = { ...delta.state };
  for (const [name, count] of Object.entries(delta.kept))
    state[name] = (before[name] as unknown[]).slice(0, count).concat(state[name]);
  return state;
}

/**
 * A run's checkpoints, on any LangGraph saver. Each is one atomic `put`, between two steps, of what was added
 * since the last. LangGraph's own would be five or more for a step that may take a millisecond, and would
 * grow with the square of the search tree.
 */
export class Checkpoints {
  /** The progress that was last loaded or saved. */
  latest?: Progress;
  private config: RunnableConfig;
  private count = 0;
  private savedAt = performance.now();
  private saveMs = 0;

  private constructor(private readonly thread: Thread) {
    this.config = { configurable: { thread_id: thread.id, checkpoint_ns: thread.namespace ?? "" } };
  }

  static async open(thread: Thread): Promise<Checkpoints> {
    const checkpoints = new Checkpoints(thread);
    const deltas: Delta[] = [];
    let saved = await thread.checkpointer.getTuple(checkpoints.config);
    if (!saved) return checkpoints;
    checkpoints.config = saved.config;
    while (saved) {
      deltas.unshift(saved.checkpoint.channel_values[CHANNEL] as Delta);
      saved = saved.parentConfig && (await thread.checkpointer.getTuple(saved.parentConfig));
    }
    if (deltas.some((delta) => delta?.format !== CHECKPOINT_FORMAT))
      throw new InputError("The run's checkpoints have a format that this version of Verner cannot read.");
    checkpoints.count = deltas.length;
    checkpoints.latest = { ...deltas.at(-1)!, state: deltas.reduce(restore, {}) as SearchState };
    return checkpoints;
  }

  isDue(seconds = DEFAULT_SECONDS): boolean {
    return performance.now() - this.savedAt >= seconds * 1000 * Math.max(1, this.saveMs / QUICK_SAVE_MS);
  }

  async save(progress: Progress) {
    const started = performance.now();
    await this.thread.beforeCheckpoint?.();
    const added = difference(this.latest?.state ?? {}, progress.state);
    const delta: Delta = { format: CHECKPOINT_FORMAT, ...progress, ...added };
    // A saver takes the greatest id for the latest. Counting keeps that true on a machine with another clock.
    const id = `${String(this.count).padStart(8, "0")}-${crypto.randomUUID()}`;
    const versions = { [CHANNEL]: id };
    this.config = await this.thread.checkpointer.put(
      this.config,
      { ...emptyCheckpoint(), id, channel_values: { [CHANNEL]: delta }, channel_versions: versions },
      { source: "loop", step: this.count++, parents: {} },
      versions,
    );
    this.latest = progress;
    this.savedAt = performance.now();
    this.saveMs = this.savedAt - started;
  }
}
