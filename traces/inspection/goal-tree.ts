import type { Trace, TraceGoal, TraceNode, TraceProposal, TraceStep } from "../reading/trace.ts";
import { withColumnNames } from "./hidden-forms.ts";

/** A goal with what was proposed for it, cheapest first, and the goals that it was divided into. */
export interface GoalBranch {
  readonly goal: TraceGoal;
  readonly chosen: boolean;
  /** The labels of the goals whose laws must come first. Unless it was chosen, it waits for them. */
  readonly waitsOn: string[];
  readonly proposals: TraceProposal[];
  readonly subgoals: GoalBranch[];
}

const costOf = ({ verdict }: TraceProposal) => verdict?.cost ?? Number.MAX_VALUE;

export const cheapestFirst = (proposals: readonly TraceProposal[]) =>
  proposals.toSorted((a, b) => costOf(a) - costOf(b));

/** The plan that a step made at a node. */
export function goalTreeOf(trace: Trace, step: TraceStep, node: TraceNode) {
  const plan = step.plans.find((made) => made.node === node.id);
  const proposals = cheapestFirst(step.proposals.filter((proposal) => proposal.node === node));
  const branches = new Map<string, GoalBranch>();
  const tops: GoalBranch[] = [];
  // A plan records only some of its goals, so the label of another may stand in another plan, or in none.
  const labelOf = (id: string) =>
    [step, ...trace.steps]
      .flatMap(({ plans }) => plans.flatMap(({ goals }) => goals))
      .find((goal) => goal.id === id)?.label ?? id;
  for (const goal of plan?.goals ?? []) {
    const branch = {
      goal: { ...goal, label: withColumnNames(trace, goal.label) },
      chosen: plan!.chosen.includes(goal.id),
      waitsOn: goal.waitsOn?.map(labelOf) ?? [],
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

export const waitingText = ({ chosen, waitsOn }: { chosen: boolean; waitsOn: readonly string[] }) =>
  waitsOn.length === 0
    ? ""
    : `${chosen ? "no longer waits" : "waits"} on ${waitsOn.map((label) => `“${label}”`).join(" and ")}`;

/** From the top of the goal tree down to the goal that a proposal serves. */
export const goalLabelsOf = (trace: Trace, { goals }: TraceProposal) =>
  goals.map(({ label }) => withColumnNames(trace, label));
