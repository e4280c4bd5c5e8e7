import type { Task } from "../src/problems/task.ts";
import type { Goal } from "../src/search/goal.ts";
import type { Edit, Hypothesis } from "../src/search/hypothesis.ts";
import type { SelectionPolicy } from "../src/search/policy.ts";
import type { Attempt } from "../src/search/tree.ts";
import type { Verdict } from "../tools/score.ts";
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
  /** Whether the planner may have other goals for this node, once it has heard how these fared. */
  readonly more?: boolean;
  readonly loans?: readonly Loans[];
}

/** Examples that a model takes for a layer of loans. */
export interface Loans {
  readonly by: string;
  readonly words: readonly number[];
  readonly reason: string;
}

/** A group of edits in an earlier step, and the node that it was judged at. */
export interface JudgedGroup extends Pick<Group, "name" | "summary"> {
  readonly by: string;
  readonly node: number;
  /** Those of its drafts that derive more words than the node, whatever they cost. */
  readonly rewrites: readonly (readonly Edit[])[];
}

/** What models have said and tried in the run so far. */
export interface ReviewLog {
  readonly groups: readonly Pick<JudgedGroup, "summary">[];
  readonly loans: readonly Loans[];
}

export interface Planner {
  readonly name: string;
  /** `attempts` were made at this node, or failed on the way to it. */
  plan(situation: Situation, attempts: readonly Attempt[], log?: ReviewLog): Promise<Plan>;
}

/** Edits that a model gave under one name, and how they fared. Its drafts are the edits as written, and as refitted. */
export interface Group {
  readonly name: string;
  /** As the model wrote it. Several groups that are judged as one have none. */
  readonly text?: string;
  readonly edits: readonly Edit[];
  readonly pays: boolean;
  /** Of the cheaper draft, unless it failed. */
  readonly cost?: number;
  /** Whether it leaves nothing to revise. */
  readonly settled: boolean;
  /** The verdict in words, for the coder, and in one line for later reviews. */
  readonly account: string;
  readonly summary: string;
}

/** Edits whose rules are BasicAction source. With `failure`, a coder reports an answer that it could not use. */
export interface Draft {
  readonly edits: readonly Edit<string>[];
  readonly failure?: string;
  /** Who wrote it, where that is not the coder itself: a tool, or one model of an ensemble. */
  readonly author?: string;
  /** The part of the assignment's goal that it answers. */
  readonly goal?: string;
  readonly group?: Group;
}

/** The verifier's answer to a coder's best draft, where it failed, broke words or is one of a group. */
export interface Feedback {
  readonly draft: Draft;
  /** The draft's edits as the sandbox read them, unless it failed. */
  readonly edits?: readonly Edit[];
  readonly reason?: string;
  readonly broken: readonly number[];
  /** All the drafts of that answer. */
  readonly verdicts: readonly { readonly draft: Draft; readonly verdict: Verdict }[];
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
  /** A bound on its steps that the run's own number of steps does not lift. */
  readonly mostSteps?: number;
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
