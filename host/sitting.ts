import type { SearchState } from "../graphs/state.ts";
import { InputError } from "../src/input-error.ts";
import type { Tool } from "../tools/define-tool.ts";
import type { ModelCall, TraceEvent } from "../traces/events.ts";
import { Checkpoints } from "./checkpoints.ts";
import { Journal, NO_USAGE } from "./journal.ts";
import { runInLegs } from "./legs.ts";
import { taskOf, teamsOf, withClasses } from "./preparation.ts";
import { RUN_FORMAT, type RunRecord } from "./run-folder.ts";
import type { RunOptions } from "./run-options.ts";
import { outcomeOf, type RunResult } from "./run-result.ts";
import type { RunStore } from "./run-store.ts";

export interface SittingOptions extends RunOptions {
  /** Whether `out` holds the run already. */
  readonly resuming?: boolean;
  /** Whether the search is a subgraph of the graph that calls it, whose checkpointer and streams it shares. */
  readonly nested?: boolean;
  /** Earlier calls of models, whose replies are used in place of asking again. */
  readonly calls?: readonly ModelCall[];
}

/** One go at a run: its first, or a later one that continues it. */
export class Sitting {
  store?: RunStore;
  private checkpoints?: Checkpoints;

  constructor(
    private record: RunRecord,
    private readonly tools: readonly Tool[],
    private readonly options: SittingOptions,
  ) {}

  private get thread() {
    return this.options.thread ?? this.store?.thread;
  }

  private async openFolder() {
    const { out, resuming } = this.options;
    if (out !== undefined)
      this.store ??= new (await import("./run-store.ts")).RunStore(out, this.record, !resuming);
    const { thread } = this;
    this.checkpoints ??= thread && new Checkpoints(thread.checkpointer, thread.id);
  }

  /** A new run's folder is made last, so that bad input or a wrong model leaves none. */
  private async prepare() {
    const { resuming, thread, signal, calls = [] } = this.options;
    const { record, events } =
      resuming || this.record.replay
        ? { record: this.record, events: [] }
        : await withClasses(this.record, this.tools, signal);
    this.record = record;
    const task = await taskOf(record);
    if (resuming || thread) await this.openFolder();
    const past = await this.checkpoints?.load();
    const spent = past?.usage ?? NO_USAGE;
    const teams = await teamsOf(record, this.options, { calls, spent, offline: record.replay !== undefined });
    await this.openFolder();

    const seq = this.store?.trace.found ?? past?.seq ?? 0;
    if (past && seq < past.seq)
      throw new InputError(
        `The trace of ${this.store?.folder} has lost events that its checkpoints count on.`,
      );
    const journal = new Journal((event) => this.note(event), seq, spent);
    const step = past?.state.step ?? 0;
    if (seq === 0) journal.emit({ type: "start", step, task: record.task, settings: record.settings });
    else journal.emit({ type: "resume", step, after: past?.seq ?? 1 });
    if (past) for (const message of past.notices) journal.notices.add(message);
    else {
      for (const message of record.notices) journal.emit({ type: "notice", step, message });
      for (const event of events) journal.emit({ ...event, step });
    }
    return { task, teams, past, journal };
  }

  private note(event: TraceEvent) {
    this.store?.trace.add(event);
    // A reply has been paid for, so it is kept even if its step is lost.
    if (event.type === "model_call") this.store?.trace.flush();
    this.options.onEvent?.(event);
  }

  async search(): Promise<RunResult> {
    const { task, teams, past, journal } = await this.prepare();
    const { record, tools, store, checkpoints } = this;
    const { signal, checkpointSeconds } = this.options;
    const { emit } = journal;
    const began = performance.now();
    const seconds = () => Math.round((past?.seconds ?? 0) * 1000 + performance.now() - began) / 1000;

    // A replay stops at the step where the clock stopped its original.
    const settings = record.replay ? { ...record.settings, seconds: undefined } : record.settings;
    const stop = record.replay?.stop;
    const between = () => {
      store?.trace.flush();
      return stop && journal.step >= stop.step ? stop.reason : undefined;
    };
    const save = async (state: SearchState) => {
      store?.trace.sync();
      await this.thread?.beforeCheckpoint?.();
      const notices = [...journal.notices];
      await checkpoints?.save({ state, seconds: seconds(), notices, ...journal.after(state.step) });
    };
    const state = await runInLegs(
      { task, settings, teams, tools, emit, signal },
      { from: past?.state ?? {}, checkpointSeconds, between, save: checkpoints && save },
    );

    const outcome = outcomeOf(task, state);
    emit({ type: "finish", step: state.step, best: outcome.node, stopReason: outcome.stopReason });
    const result = {
      format: RUN_FORMAT,
      kind: record.task.kind,
      notices: [...journal.notices],
      ...outcome,
      seconds: seconds(),
      usage: journal.usage,
      run: store?.folder,
    };
    store?.conclude(result);
    return result;
  }
}
