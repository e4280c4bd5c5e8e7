import { availableParallelism } from "node:os";
import { isMainThread } from "node:worker_threads";
import { teamsFor } from "../agents/teams.ts";
import { Checkpoints } from "../graphs/checkpoints.ts";
import { NO_USAGE } from "../graphs/event-log.ts";
import type { RunResult } from "../graphs/result.ts";
import { noticesOf, runGraph } from "../graphs/search.ts";
import { InputError } from "../src/input-error.ts";
import type { TaskSpec } from "../src/problems/task.ts";
import type { Tool } from "../tools/define-tool.ts";
import { startSandbox } from "../tools/sandbox/sandbox.ts";
import { Toolbox } from "../tools/toolbox.ts";
import type { ModelCall, SearchEvent, TraceEvent } from "../traces/events.ts";
import { DraftingThreads } from "./drafting/drafting-threads.ts";
import { isDiskFull } from "./output-file.ts";
import { loadTools } from "./plug-ins/load.ts";
import { clearSearch, type RunRecord } from "./run-folder.ts";
import type { RunOptions } from "./run-options.ts";
import { recordOf, taskOf } from "./run-record.ts";
import type { RunStore } from "./run-store.ts";
import { untraced } from "./tracing.ts";
import { namedIn, type Permit, permitFor, permitted, rememberChoices } from "./trust.ts";

export type { RunOptions, RunResult };

export interface ExecuteOptions extends RunOptions {
  /** Whether `out` holds the run already. */
  readonly resuming?: boolean;
  /** Whether the search takes the place of whatever run `out` holds. */
  readonly replacing?: boolean;
  /** All that may be loaded or asked. By default, what these options name and what the user named for the task before. */
  readonly permit?: Permit;
  /** Whether the search is a subgraph of the graph that calls it, whose streams it shares. */
  readonly nested?: boolean;
  /** Earlier calls of models, whose replies are used in place of asking again. */
  readonly calls?: readonly ModelCall[];
}

/** Asks the tools for their sound classes, once. They become settings, because the price of a rule rests on them. */
async function withClasses(
  record: RunRecord,
  tools: readonly Tool[],
  events: SearchEvent[],
  signal?: AbortSignal,
) {
  if (!tools.some(({ provides }) => provides === "classes")) return record;
  const task = await taskOf(record);
  const toolbox = new Toolbox(tools, { task, hypothesis: task.start, signal }, "symbolic", (event) =>
    events.push(event),
  );
  const { grammar } = record.settings;
  const all = [...grammar.classes, ...(await toolbox.classes())];
  const classes = [...new Map(all.map(({ name, members }) => [name, { name, members }])).values()];
  return { ...record, settings: { ...record.settings, grammar: { ...grammar, classes } } };
}

/**
 * Runs the search that a record describes, with its tools, models and run folder, and then closes them. Nothing else
 * makes a tool or a model of a record, so trust is checked here.
 */
async function execute(given: RunRecord, options: ExecuteOptions): Promise<RunResult> {
  const { out, resuming, replacing, calls = [] } = options;
  const chosen = permitted(given, options.permit ?? permitFor(given, options));
  if (out !== undefined) rememberChoices(given.task, namedIn(options));
  startSandbox();
  const objects = (options.tools ?? []).filter((tool) => typeof tool !== "string");
  const { tools, close } = await loadTools([...chosen.tools, ...objects], given);
  let store: RunStore | undefined;
  let threads: DraftingThreads | undefined;
  try {
    const opening = noticesOf(given.notices);
    const record =
      resuming || given.replay ? given : await withClasses(given, tools, opening, options.signal);
    const task = await taskOf(record);
    const clash = tools.find(({ name }) => task.moves.some((move) => move.name === name));
    if (clash) throw new InputError(`Two tools are named ${clash.name}.`);
    const openStore = async () => {
      if (out === undefined) return undefined;
      if (replacing) clearSearch(out);
      return new (await import("./run-store.ts")).RunStore(out, record, !resuming && !replacing);
    };

    if (resuming) store = await openStore();
    const thread = options.thread ?? store?.thread;
    let checkpoints = thread && (await Checkpoints.open(thread));
    const past = {
      calls,
      spent: checkpoints?.latest?.usage ?? NO_USAGE,
      offline: record.replay !== undefined,
    };
    const models = task.hasNoLaws ? undefined : chosen.models;
    const teams = options.teams ?? (await teamsFor(models, record.settings.strategy, past));
    // A new run's folder is made last, so that bad input or a wrong model leaves none.
    store ??= await openStore();
    checkpoints ??= store && (await Checkpoints.open(store.thread));
    const traced = store?.trace.found;
    if (traced !== undefined && traced < (checkpoints?.latest?.seq ?? 0))
      throw new InputError(`The trace of ${out} has lost events that its checkpoints count on.`);

    const onEvent = (event: TraceEvent) => {
      store?.trace.add(event);
      options.onEvent?.(event);
    };
    const { task: spec, settings, replay } = record;
    const stopAt = replay && (replay.stop ?? { step: Infinity, reason: "interrupted" as const });
    // The searches of a batch have a thread each already.
    const cores = isMainThread ? availableParallelism() : 1;
    threads = new DraftingThreads(record, Math.min(cores, options.jobs ?? cores));
    const drafter = threads.draft;
    const search = { spec, task, settings, teams, tools, opening, checkpoints, traced, stopAt, drafter };
    const result = { ...(await runGraph(search, { ...options, onEvent })), run: out };
    return store?.conclude(result) ?? result;
  } catch (error) {
    if (out === undefined || !isDiskFull(error)) throw error;
    const advice = store ? ` Its last checkpoint is whole. Make room, then: verner resume ${out}` : "";
    throw new Error(`Cannot write to ${out}: the disk is full or failing.${advice}`, { cause: error });
  } finally {
    await threads?.close();
    await close();
    store?.close();
  }
}

export const executeRun = (record: RunRecord, options: ExecuteOptions): Promise<RunResult> =>
  untraced(() => execute(record, options), options.nested);

/** Searches for the best hypothesis of a task. A limit, or the signal, gives the best so far. */
export const runSearch = async <Findings = unknown>(spec: TaskSpec, options: RunOptions = {}) =>
  (await executeRun(recordOf(spec, options), options)) as RunResult<Findings>;
