import { type Goal, leavesOf } from "../../src/search/goal.ts";
import { type Attempt, evidenceOf } from "../../src/search/tree.ts";
import { DRAFTING } from "../../src/tuning.ts";
import { correspondencesTool } from "../../tools/correspondences.ts";
import type { Planner, Situation } from "../contracts.ts";

async function goalTree({ task, hypothesis, tools }: Situation): Promise<Goal[]> {
  const goals = new Map((await tools.call(correspondencesTool, {})).map((goal) => [goal.id, goal]));
  for (const change of await tools.goals()) {
    const goal = task.goalFor(hypothesis, change);
    if (goal && !goals.has(goal.id)) goals.set(goal.id, goal);
  }
  return [...goals.values()];
}

/** The untried leaves by promise. */
function agendaOf(goals: readonly Goal[], attempts: readonly Attempt[]): Goal[] {
  const past = new Map<string, string[]>();
  for (const { goal, evidence } of attempts) past.set(goal, [...(past.get(goal) ?? []), evidence]);
  const worth = (goal: Goal) => goal.promise * DRAFTING.afterFailure ** (past.get(goal.id)?.length ?? 0);
  return leavesOf(goals)
    .filter((goal) => !past.get(goal.id)?.includes(evidenceOf(goal)))
    .sort((a, b) => worth(b) - worth(a));
}

export const symbolicPlanner: Planner = {
  name: "symbolic",
  async plan(situation, attempts) {
    const goals = await goalTree(situation);
    return { goals, agenda: agendaOf(goals, attempts) };
  },
};
