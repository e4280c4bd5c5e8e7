import pLimit from "p-limit";
import type { z } from "zod";
import { platform } from "#platform";
import type { Coder, Planner, Team } from "../agents/contracts.ts";
import { InputError } from "../src/input-error.ts";
import type { SelectionPolicy } from "../src/search/policy.ts";
import { SearchSettings } from "../src/search/settings.ts";
import type { TraceEvent } from "../traces/events.ts";
import type { Best, RunResult } from "./result.ts";

export type Settings = Readonly<z.input<typeof SearchSettings>>;

/** Parts of the search that the caller replaces. No file can hold them, so a resumed run needs them again. */
export interface Agents {
  readonly planner?: Planner;
  readonly coders?: readonly Coder[];
  readonly policy?: SelectionPolicy;
  /** In place of the symbolic team, and of the one that `models` would add. */
  readonly teams?: readonly Team[];
}

/** How the caller watches a search and stops it. */
export interface Controls {
  /** Aborting it ends the search with the best so far, and the stop reason "interrupted". */
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: TraceEvent) => void;
  /** Called between steps when there is a new best. `conclude` works out its whole result, with the evidence. */
  readonly onBest?: (best: Best, conclude: () => RunResult) => void;
  /** How many coders may work at once, and how many threads a long search may use. It never changes the result. */
  readonly jobs?: number;
  /** The least time between two checkpoints. */
  readonly checkpointSeconds?: number;
}

/** The settings among the options. Those that are not given come from `earlier`, or are the defaults. */
export function settingsOf(options: Settings, earlier?: SearchSettings): SearchSettings {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const grammar = { ...earlier?.grammar, ...options.grammar };
  const parsed = SearchSettings.safeParse({ ...earlier, ...given, grammar });
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  throw new InputError(`Option ${String(path[0])}: ${message}`);
}

/** The teams with the caller's planner, coders and policy, and at most `jobs` coders at work. */
export function withAgents(teams: readonly Team[], options: Agents & Controls): Team[] {
  // LangGraph has `maxConcurrency`, but at 1 it runs the first task of a superstep and drops the others.
  const inTurn = pLimit(options.jobs ?? Number.POSITIVE_INFINITY);
  let started = Promise.resolve();
  const limited = (coder: Coder): Coder => ({
    name: coder.name,
    code: (situation, assignment) =>
      inTurn(async () => {
        // Each starts in a turn of the event loop of its own, so that Ctrl-C and the clock are seen between them.
        started = started.then(platform.yieldToEvents);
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
