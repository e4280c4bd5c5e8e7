import type { TraceGoal, TraceNode, TraceProposal, TraceStep } from "../reading/trace.ts";

/** A goal with what was proposed for it, cheapest first, and the goals that it was divided into. */
export interface GoalBranch {
  readonly goal: TraceGoal;
  readonly chosen: boolean;
  /** The labels of the goals whose laws had to come first. */
  readonly waitsOn: string[];
  readonly proposals: TraceProposal[];
  readonly subgoals: GoalBranch[];
}

const costOf = ({ verdict }: TraceProposal) => verdict?.cost ?? Number.MAX_VALUE;

export const cheapestFirst = (proposals: readonly TraceProposal[]) =>
  proposals.toSorted((a, b) => costOf(a) - costOf(b));

/** The plan that a step made at a node. */
export function goalTreeOf(step: TraceStep, node: TraceNode) {
  const plan = step.plans.find((made) => made.node === node.id);
  const proposals = cheapestFirst(step.proposals.filter((proposal) => proposal.node === node));
  const branches = new Map<string, GoalBranch>();
  const tops: GoalBranch[] = [];
  for (const goal of plan?.goals ?? []) {
    const branch = {
      goal,
      chosen: plan!.chosen.includes(goal.id),
      waitsOn: plan!.goals.filter(({ id }) => goal.waitsOn?.includes(id)).map(({ label }) => label),
      proposals: proposals.filter(({ goals }) => goals.at(-1)?.id === goal.id),
      subgoals: [],
    };
    (branches.get(goal.parent ?? "")?.subgoals ?? tops).push(branch);
    branches.set(goal.id, branch);
  }
  return { planner: plan?.agent, open: plan?.open ?? 0, chosen: plan?.chosen.length ?? 0, goals: tops };
}

/** What was tried on a node without a plan of its own: the winners of other goals, in the step that made it. */
export const restatedOn = (node: TraceNode) => node.proposals.filter(({ step }) => step === node.step);
