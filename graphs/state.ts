import { ReducedValue, StateSchema } from "@langchain/langgraph";
import { z } from "zod";
import type { Draft, Feedback, JudgedGroup, Loans } from "../agents/contracts.ts";
import type { Goal } from "../src/search/goal.ts";
import { STOP_REASONS } from "../src/search/settings.ts";
import type { Attempt, SearchNode } from "../src/search/tree.ts";
import type { Verdict } from "../tools/score.ts";

/** One call of one coder. */
export interface Job {
  /** Its place among the jobs of the step. Jobs finish in any order, and are read in this one. */
  readonly order: number;
  readonly node: number;
  readonly goal: Goal;
  readonly coder: number;
  readonly samples: number;
  readonly attempt: number;
  readonly strict: boolean;
  readonly feedback?: Feedback;
}

export interface CoderAnswer {
  readonly job: Job;
  readonly drafts: readonly Draft[];
}

export interface Proposal {
  readonly id: string;
  readonly node: number;
  readonly goal: string;
  readonly author: string;
  readonly draft: Draft;
  readonly verdict: Verdict;
}

const listOf = <T>() => z.array(z.custom<T>()).default(() => []);

/** A list that only grows. */
const logOf = <T>() =>
  new ReducedValue(listOf<T>(), { reducer: (log: T[], additions: T[]) => log.concat(additions) });

/** Ids, rules and scores, all plain JSON. Forms are caches that a task rebuilds from these. */
export const SearchState = new StateSchema({
  /** Completed steps. With the run's seed it is also the whole state of chance. */
  step: z.number().default(0),
  nodes: logOf<SearchNode>(),
  attempts: logOf<Attempt & { team: number }>(),
  /** Nodes at which a team has no untried goal. */
  spent: logOf<{ team: number; node: number }>(),
  verified: z.number().default(0),
  /** What models have tried, and said of the words. */
  groups: logOf<JudgedGroup>(),
  loans: logOf<Loans>(),

  team: z.number().default(0),
  /** The step after which the team took over. */
  teamSince: z.number().default(0),
  /** The nodes that the last step extended. */
  extended: listOf<number>(),
  /** Steps spent since the search first had to backtrack, or last found a new best. */
  stalled: z.number().default(0),
  /** Whether the team is still looking for strict laws alone. */
  strict: z.boolean().default(false),
  stopReason: z.enum(STOP_REASONS).nullable().default(null),

  // The rest lasts for one step.
  selected: listOf<number>(),
  backtracking: z.boolean().default(false),
  goals: listOf<{ node: number; goal: Goal }>(),
  /** Whether these goals are the last that are open at the selected node. */
  lastGoals: z.boolean().default(false),
  jobs: listOf<Job>(),
  answers: new ReducedValue(listOf<CoderAnswer>(), {
    inputSchema: z.custom<CoderAnswer[] | null>(),
    reducer: (answers, more) => (more ? [...answers, ...more].sort((a, b) => a.job.order - b.job.order) : []),
  }),
  proposals: listOf<Proposal>(),
});

export type SearchState = typeof SearchState.State;
export type SearchUpdate = typeof SearchState.Update;
