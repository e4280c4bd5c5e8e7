import type { Json } from "../json.ts";

/** A node of the plan. A plan is a flat list of them, parents first; coders are given its leaves. */
export interface Goal {
  /** The same for the same question at any node of the search, so that failures are remembered. */
  readonly id: string;
  readonly parent?: string;
  /** `list` is the whole of what is left. A `revision` reconsiders laws or hidden forms. */
  readonly level: "list" | "sound" | "outcome" | "environment" | "revision";
  readonly label: string;
  /** The examples that bear on it. A goal that failed is tried again only once these have changed. */
  readonly words: readonly number[];
  /** In place of `words`, what must change before it is tried again. */
  readonly evidence?: string;
  /** It goes back on laws that were taken, so it waits until no other goal is open. */
  readonly detour?: boolean;
  /** Its answer is evidence, so it is kept whatever it costs, and the goal is never open again. */
  readonly once?: boolean;
  /** Roughly what meeting it would gain. The planner takes the highest first. */
  readonly promise: number;
  /** The name of the move that set it. */
  readonly move?: string;
  /** What the move needs in order to draft edits for it. */
  readonly detail?: Json;
}

/** The undivided goal, for searches without a goal tree. */
export const WHOLE_LIST = "list";

export function leavesOf(goals: readonly Goal[]): Goal[] {
  const parents = new Set(goals.map((goal) => goal.parent));
  return goals.filter((goal) => !parents.has(goal.id));
}

/** The chosen goals with their ancestors, in the order of the plan. */
export function branchesTo(chosen: readonly Goal[], goals: readonly Goal[]): Goal[] {
  const wanted = new Set(chosen.map((goal) => goal.id));
  for (const goal of goals.toReversed()) if (goal.parent && wanted.has(goal.id)) wanted.add(goal.parent);
  return goals.filter((goal) => wanted.has(goal.id));
}
