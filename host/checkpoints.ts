import { randomUUID } from "node:crypto";
import type { RunnableConfig } from "@langchain/core/runnables";
import { type BaseCheckpointSaver, emptyCheckpoint } from "@langchain/langgraph";
import type { SearchState } from "../graphs/state.ts";
import { InputError } from "../src/input-error.ts";
import type { Usage } from "../traces/events.ts";

const CHECKPOINT_FORMAT = 1;

/** Where a run stood between two steps. */
export interface Progress {
  readonly state: Partial<SearchState>;
  /** The number of the trace's last event by then. */
  readonly seq: number;
  readonly seconds: number;
  readonly usage: Usage;
  readonly notices: readonly string[];
}

/** A checkpoint: the progress, less the first `kept` items of each list, which are as in the one before. */
interface Leg extends Progress {
  readonly format: number;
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

function restore(before: Channels, leg: Leg): Channels {
  const state: Channels = { ...leg.state };
  for (const [name, count] of Object.entries(leg.kept))
    state[name] = (before[name] as unknown[]).slice(0, count).concat(state[name]);
  return state;
}

/**
 * A run's checkpoints, on any LangGraph saver. Each is one atomic `put` of what was added since the last,
 * so they grow with the search tree, where saving the graph's channels whole would grow with its square.
 */
export class Checkpoints {
  private latest: RunnableConfig;
  private state: Channels = {};
  private count = 0;

  constructor(
    private readonly saver: BaseCheckpointSaver,
    thread: string,
  ) {
    this.latest = { configurable: { thread_id: thread, checkpoint_ns: "" } };
  }

  async load(): Promise<Progress | undefined> {
    const legs: Leg[] = [];
    let saved = await this.saver.getTuple(this.latest);
    if (!saved) return undefined;
    this.latest = saved.config;
    while (saved) {
      legs.unshift(saved.checkpoint.channel_values.leg as Leg);
      saved = saved.parentConfig && (await this.saver.getTuple(saved.parentConfig));
    }
    if (legs.some((leg) => leg?.format !== CHECKPOINT_FORMAT))
      throw new InputError("The run's checkpoints have a format that this version of Verner cannot read.");
    this.count = legs.length;
    this.state = legs.reduce(restore, {});
    return { ...legs.at(-1)!, state: this.state };
  }

  async save({ state, ...totals }: Progress) {
    const leg: Leg = { format: CHECKPOINT_FORMAT, ...totals, ...difference(this.state, state) };
    // A saver takes the greatest id for the latest. Counting keeps that true on a machine with another clock.
    const id = `${String(this.count).padStart(8, "0")}-${randomUUID()}`;
    const versions = { leg: id };
    this.latest = await this.saver.put(
      this.latest,
      { ...emptyCheckpoint(), id, channel_values: { leg }, channel_versions: versions },
      { source: "loop", step: this.count++, parents: {} },
      versions,
    );
    this.state = state;
  }
}
