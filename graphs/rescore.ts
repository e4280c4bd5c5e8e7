import type { Task } from "../src/problems/task.ts";
import { bestNode, hypothesisAt, type SearchNode } from "../src/search/tree.ts";
import type { SearchState } from "./state.ts";

/** Sums of floats may differ by this share when they are added in another order. */
const TOLERANCE = 1e-6;

/**
 * The state of a run that another version of Verner saved, with its nodes at this version's costs and every
 * goal open again. It gives nothing if the stored costs still hold.
 */
export function rescore(task: Task, state: SearchState): SearchState | undefined {
  const at = (id: number) => hypothesisAt(task, state.nodes, id);
  const holds = ({ id, cost }: SearchNode) =>
    Math.abs(task.assess(at(id)).cost - cost) <= TOLERANCE * (1 + Math.abs(cost));
  if (holds(state.nodes[0]!) && holds(bestNode(state.nodes))) return undefined;
  const nodes = state.nodes.map((node) => {
    const { cost, key } = task.assess(at(node.id), node.parent === undefined ? undefined : at(node.parent));
    return { ...node, cost, key };
  });
  return { ...state, nodes, attempts: [], spent: [], stalled: 0, extended: [bestNode(nodes).id] };
}
