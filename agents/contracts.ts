import type { Task } from "../src/problems/task.ts";
import type { Goal } from "../src/search/goal.ts";
import type { Edit, Hypothesis } from "../src/search/hypothesis.ts";
import type { SelectionPolicy } from "../src/search/policy.ts";
import type { Attempt } from "../src/search/tree.ts";
import type { Toolbox } from "../tools/toolbox.ts";
import type { ModelCall, SearchEvent, Usage } from "../traces/events.ts";

/** What every agent is given: the node that is being extended, and the means to look at it. */
export interface Situation {
  readonly task: Task;
  readonly hypothesis: Hypothesis;
  readonly tools: Toolbox;
  readonly emit: (event: SearchEvent) => void;
  /** Follows from the run's seed and the step. An agent has no other source of chance. */
  readonly seed: number;
  readonly signal?: AbortSignal;
}

export interface Plan {
  /** The goal tree, parents first. */
  readonly goals: readonly Goal[];
  /** The goals still worth a coder's time, best first. The graph takes as many as fit in a step. */
  readonly agenda: readonly Goal[];
}

export interface Planner {
  readonly name: string;
  /** `attempts` were made at this node, or failed on the way to it. */
  plan(situation: Situation, attempts: readonly Attempt[]): Promise<Plan>;
}

/** Edits whose rules are BasicAction source. With `failure`, a coder reports an answer that it could not use. */
export interface Draft {
  readonly edits: readonly Edit<string>[];
  readonly failure?: string;
  /** Who wrote it, where that is not the coder itself: a tool, or one model of an ensemble. */
  readonly author?: string;
}

/** The verifier's answer to a coder's best draft, where it failed or broke words. */
export interface Feedback {
  readonly draft: Draft;
  /** The draft's edits as the sandbox read them, unless it failed. */
  readonly edits?: readonly Edit[];
  readonly reason?: string;
  readonly broken: readonly number[];
}

export interface Assignment {
  /** A leaf of the goal tree, or the whole list in a search that has none. */
  readonly goal: Goal;
  /** How many drafts are wanted for the whole list: the paper's s. */
  readonly samples: number;
  readonly appendOnly: boolean;
  /** Only plain laws with few exceptions are wanted as yet. The goal will be set again. */
  readonly strict?: boolean;
  readonly feedback?: Feedback;
}

export interface Coder {
  readonly name: string;
  code(situation: Situation, assignment: Assignment): Promise<readonly Draft[]>;
}

/** Who searches. A run's teams take turns on one tree, so a later team can only improve on an earlier one. */
export interface Team {
  readonly planner: Planner;
  /** Their drafts are pooled. */
  readonly coders: readonly Coder[];
  readonly policy?: SelectionPolicy;
  /** In place of the task's defaults. */
  readonly effort?: Partial<Task["effort"]>;
  /** Asked before each step: whether the team has spent its tokens. */
  readonly exhausted?: () => boolean;
}

/** What an earlier part of the run, or the run that is being replayed, had from its models. */
export interface PastCalls {
  /** A request that was made before is answered from these. */
  readonly calls: readonly ModelCall[];
  readonly spent: Usage;
  /** Whether any other request is an error, so that no server is touched. */
  readonly offline: boolean;
}
