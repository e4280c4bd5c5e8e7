import type { Team } from "../agents/contracts.ts";
import { type ModelOptions, teamsFor } from "../agents/teams.ts";
import { loadTask } from "../src/tasks/load.ts";
import type { Task, TaskSpec } from "../src/tasks/task.ts";
import type { Tool } from "../tools/define-tool.ts";
import { loadTools } from "../tools/plug-ins.ts";
import type { ModelCall } from "../traces/events.ts";
import { RUN_FORMAT, type RunRecord } from "../traces/run-folder.ts";
import { Checkpoints } from "./checkpoints.ts";
import { Journal, NO_USAGE } from "./journal.ts";
import { runInLegs } from "./legs.ts";
import type { Agents, RunOptions } from "./run-options.ts";
import { recordOf } from "./run-record.ts";
import { outcomeOf, type RunResult } from "./run-result.ts";
import type { RunStore } from "./run-store.ts";
import type { SearchState } from "./state.ts";
import { untraced } from "./tracing.ts";

export type { RunOptions } from "./run-options.ts";
export type { RunResult } from "./run-result.ts";

/** One go at a run: its first, or a later one that continues it. */
export interface Sitting extends RunOptions {
  readonly resuming?: boolean;
  /** Earlier calls of models, whose replies are used in place of asking again. */
  readonly calls?: readonly ModelCall[];
}

const replacing = (team: Team, { planner, coders, policy }: Agents): Team => ({
  ...team,
  planner: planner ?? team.planner,
  coders: coders ?? team.coders,
  policy: policy ?? team.policy,
});

async function taskOf({ task: spec, settings, fork }: RunRecord): Promise<Task> {
  const task = await loadTask(spec, settings);
  if (!fork) return task;
  // A task may be an instance of a class, whose methods need the instance itself.
  return new Proxy(task, {
    get(_, key: keyof Task) {
      const member = key === "start" ? fork.hypothesis : task[key];
      return typeof member === "function" ? member.bind(task) : member;
    },
  });
}

async function search(record: RunRecord, task: Task, tools: Tool[], sitting: Sitting, store?: RunStore) {
  const { settings, replay } = record;
  const { signal, onEvent, jobs, checkpointSeconds, calls = [] } = sitting;
  const thread = sitting.thread ?? store?.thread;
  const checkpoints = thread && new Checkpoints(thread.checkpointer, thread.id);
  const past = await checkpoints?.load();
  const began = performance.now();
  const seconds = () => Math.round((past?.seconds ?? 0) * 1000 + performance.now() - began) / 1000;

  const seq = store?.trace.found ?? past?.seq ?? 0;
  const spent = past?.usage ?? NO_USAGE;
  const journal = new Journal(
    (event) => {
      store?.trace.add(event);
      onEvent?.(event);
    },
    seq,
    spent,
  );
  const { emit } = journal;
  const step = past?.state.step ?? 0;
  if (seq === 0) emit({ type: "start", step, task: record.task, settings });
  else emit({ type: "resume", step, after: past?.seq ?? 1 });
  for (const message of record.notices)
    if (past) journal.notices.add(message);
    else emit({ type: "notice", step, message });

  const models = record.models as ModelOptions | undefined;
  const staff = sitting.teams ?? (await teamsFor(models, { calls, spent, offline: replay !== undefined }));
  const teams = staff.map((team) => replacing(team, sitting));
  const between = () => {
    store?.trace.flush();
    return replay?.stop && journal.step >= replay.stop.step ? replay.stop.reason : undefined;
  };
  const save =
    checkpoints &&
    (async (state: SearchState) => {
      await thread.beforeCheckpoint?.();
      await checkpoints.save({ state, seconds: seconds(), ...journal.after(state.step) });
    });
  const state = await runInLegs(
    { task, settings: replay ? { ...settings, seconds: undefined } : settings, teams, tools, emit, signal },
    { from: past?.state ?? {}, jobs, checkpointSeconds, between, save },
  );

  const outcome = outcomeOf(task, state);
  emit({ type: "finish", step: state.step, best: outcome.node, stopReason: outcome.stopReason });
  const result: RunResult = {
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

const isDiskFull = (error: unknown) =>
  /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR)/.test(String((error as NodeJS.ErrnoException)?.code));

/** Does what a record asks for. The task and the tools are loaded first, so that bad input leaves no folder. */
export const carryOut = (record: RunRecord, sitting: Sitting): Promise<RunResult> =>
  untraced(async () => {
    const { out, resuming } = sitting;
    const task = await taskOf(record);
    const objects = (sitting.tools ?? []).filter((tool) => typeof tool !== "string");
    const plugIns = await loadTools([...record.tools, ...objects]);
    let store: RunStore | undefined;
    try {
      if (out !== undefined) store = new (await import("./run-store.ts")).RunStore(out, record, !resuming);
      return await search(record, task, plugIns.tools, sitting, store);
    } catch (error) {
      if (out === undefined || !isDiskFull(error)) throw error;
      const advice = store ? ` Its last checkpoint is whole. Make room, then: verner resume ${out}` : "";
      throw new Error(`Cannot write to ${out}: the disk is full or failing.${advice}`, { cause: error });
    } finally {
      store?.close();
      await plugIns.close();
    }
  });

/** Searches for the best hypothesis of a task. A limit, or the signal, gives the best so far. */
export const runSearch = async <Findings = unknown>(spec: TaskSpec, options: RunOptions = {}) =>
  (await carryOut(recordOf(spec, options), options)) as RunResult<Findings>;
