import { platform } from "#platform";
import type { Team } from "../agents/contracts.ts";
import { symbolicTeam } from "../agents/symbolic/team.ts";
import { loadTask } from "../src/problems/load.ts";
import type { TaskSpec } from "../src/problems/task.ts";
import type { StopReason } from "../src/search/settings.ts";
import { bestNode } from "../src/search/tree.ts";
import type { Tool } from "../tools/define-tool.ts";
import { startSandbox } from "../tools/sandbox/sandbox.ts";
import type { SearchEvent } from "../traces/events.ts";
import type { Checkpoints } from "./checkpoints.ts";
import { EventLog, NO_USAGE } from "./event-log.ts";
import { type Agents, type Controls, type Settings, settingsOf, withAgents } from "./options.ts";
import { rescore } from "./rescore.ts";
import { bestOf, type RunResult, resultOf } from "./result.ts";
import type { SearchContext } from "./search-context.ts";
import { searchGraph } from "./search-graph.ts";
import type { SearchState, SearchUpdate } from "./state.ts";

/** The longest delay that a timer takes. */
const LONGEST_MS = 2 ** 31 - 1;

export interface SearchOptions extends Settings, Agents, Controls {
  readonly tools?: readonly Tool[];
  /** What reading the input had to say, for the trace and the result. */
  readonly notices?: readonly string[];
}

/** A search that is ready to run. */
export interface PreparedSearch
  extends Pick<SearchContext, "task" | "settings" | "tools" | "stopAt" | "drafter"> {
  readonly spec: TaskSpec;
  readonly teams: readonly Team[];
  /** What happened before the first step. */
  readonly opening: readonly SearchEvent[];
  readonly checkpoints?: Checkpoints;
  /** How many events the trace holds, where a killed run may have left more than its checkpoints count. */
  readonly traced?: number;
}

export const noticesOf = (messages: readonly string[] = []): SearchEvent[] =>
  messages.map((message) => ({ type: "notice", message }));

/** Searches in memory, in Node or in a browser. A limit, or the signal, gives the best so far. */
export async function search<Findings = unknown>(spec: TaskSpec, options: SearchOptions = {}) {
  startSandbox();
  const { teams = [symbolicTeam()], tools = [], notices } = options;
  const settings = settingsOf(options);
  const task = await loadTask(spec, settings);
  const result = await runGraph({ spec, task, settings, teams, tools, opening: noticesOf(notices) }, options);
  return result as RunResult<Findings>;
}

/** Opens the trace, or marks where it goes on. It gives the state to start the graph from. */
function open({ spec, settings, task, opening, checkpoints }: PreparedSearch, { emit, totals }: EventLog) {
  const past = checkpoints?.latest;
  if (!past) {
    // A run that was killed before its first checkpoint keeps its start event, and nothing else.
    emit(
      totals.seq ? { type: "resume", step: 0, after: 1 } : { type: "start", step: 0, task: spec, settings },
    );
    for (const event of [...opening, ...noticesOf(task.notices)]) emit({ ...event, step: 0 });
    return {};
  }
  const { step } = past.state;
  const rescored = rescore(task, past.state);
  emit({ type: "resume", step, after: past.seq, costs: rescored?.nodes.map(({ cost }) => cost) });
  const message = "Another version of Verner began this run, so its hypotheses were scored again.";
  if (rescored) emit({ type: "notice", step, message });
  return rescored ?? past.state;
}

/** Runs the graph from the last checkpoint, or from the start, until it stops. */
export async function runGraph(search: PreparedSearch, options: Agents & Controls): Promise<RunResult> {
  const { spec, task, settings, tools, stopAt, checkpoints, traced, drafter } = search;
  const past = checkpoints?.latest;
  const log = new EventLog(
    {
      seq: traced ?? past?.seq ?? 0,
      usage: past?.usage ?? NO_USAGE,
      notices: past?.notices ?? [],
      failures: past?.failures,
    },
    options.onEvent,
  );
  const from = open(search, log);

  const began = performance.now() - (past?.seconds ?? 0) * 1000;
  const seconds = () => Math.round(performance.now() - began) / 1000;
  const resultAt = (state: SearchState, stopReason: StopReason) =>
    resultOf(task, state, { kind: spec.kind, stopReason, seconds: seconds(), ...log.totals });

  // The end of the last whole step. A step that is cut short leaves no mark, and a resumed run takes it again.
  let reached: { state: SearchState; totals: EventLog["totals"] } | undefined;
  const save = () => checkpoints?.save({ state: reached!.state, ...reached!.totals, seconds: seconds() });
  async function betweenSteps(state: SearchState) {
    const before = reached?.state;
    if (before?.step === state.step) return;
    reached = { state, totals: log.totals };
    if (options.onBest && (!before || bestNode(before.nodes).id !== bestNode(state.nodes).id))
      options.onBest(bestOf(task, state), () => resultAt(state, "interrupted"));
    if (before && checkpoints?.isDue(options.checkpointSeconds)) await save();
  }

  // A replay stops at the step where the clock stopped its original.
  const limit = stopAt ? undefined : settings.seconds;
  const clock = limit ? AbortSignal.timeout(Math.min(Math.ceil(limit * 1000), LONGEST_MS)) : undefined;
  const signal = AbortSignal.any([options.signal, clock].filter((source) => !!source));
  platform.allowListeners(signal);

  const teams = withAgents(search.teams, options);
  const context = {
    task,
    settings,
    teams,
    tools,
    drafter,
    emit: log.emit,
    signal,
    clock,
    stopAt,
    betweenSteps,
  };
  const state = await searchGraph(context)
    .compile({ checkpointer: false })
    .invoke(from as SearchUpdate, { recursionLimit: Number.MAX_SAFE_INTEGER });
  await save();
  const result = resultAt(state, state.stopReason!);
  log.emit({ type: "finish", step: state.step, best: result.node, stopReason: result.stopReason });
  return result;
}
