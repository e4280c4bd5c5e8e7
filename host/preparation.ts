import { setImmediate as yieldToEvents } from "node:timers/promises";
import pLimit from "p-limit";
import type { Coder, Team } from "../agents/contracts.ts";
import { type ModelOptions, type PastCalls, teamsFor } from "../agents/teams.ts";
import { loadTask } from "../src/problems/load.ts";
import type { Task } from "../src/problems/task.ts";
import type { Tool } from "../tools/define-tool.ts";
import { Toolbox } from "../tools/toolbox.ts";
import type { SearchEvent } from "../traces/events.ts";
import type { RunRecord } from "./run-folder.ts";
import type { RunOptions } from "./run-options.ts";

/** The task of a run, which for a fork starts where the fork does. */
export async function taskOf({ task: spec, settings, fork }: RunRecord): Promise<Task> {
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

/** Asks the tools for their sound classes, once. They become settings, because the price of a rule rests on them. */
export async function withClasses(record: RunRecord, tools: readonly Tool[], signal?: AbortSignal) {
  const events: SearchEvent[] = [];
  if (!tools.some(({ provides }) => provides === "classes")) return { record, events };
  const task = await taskOf(record);
  const toolbox = new Toolbox(tools, { task, hypothesis: task.start, signal }, "symbolic", (event) =>
    events.push(event),
  );
  const { grammar } = record.settings;
  const all = [...grammar.classes, ...(await toolbox.classes())];
  const classes = [...new Map(all.map(({ name, members }) => [name, { name, members }])).values()];
  return {
    record: { ...record, settings: { ...record.settings, grammar: { ...grammar, classes } } },
    events,
  };
}

/** Who searches, with the caller's planner, coders and policy in every team. */
export async function teamsOf(record: RunRecord, options: RunOptions, past: PastCalls): Promise<Team[]> {
  const teams = options.teams ?? (await teamsFor(record.models as ModelOptions | undefined, past));
  // LangGraph has `maxConcurrency`, but at 1 it runs the first task of a superstep and drops the others.
  const inTurn = pLimit(options.jobs ?? Number.POSITIVE_INFINITY);
  let started = Promise.resolve();
  const limited = (coder: Coder): Coder => ({
    name: coder.name,
    code: (situation, assignment) =>
      inTurn(async () => {
        // Each starts in a turn of the event loop of its own, so that Ctrl-C and the clock are seen between them.
        started = started.then(() => yieldToEvents());
        await started;
        situation.signal?.throwIfAborted();
        return coder.code(situation, assignment);
      }),
  });
  return teams.map((team) => ({
    ...team,
    planner: options.planner ?? team.planner,
    coders: (options.coders ?? team.coders).map(limited),
    policy: options.policy ?? team.policy,
  }));
}
