import type { SelectionPolicy } from "../../search/policy.ts";
import { bestNode, cheaper, type SearchNode } from "../../search/tree.ts";
import { CAUTION } from "./theory.ts";

/**
 * Follows a branch by its plainest rules for as long as it pays, then takes up the choice that was closest when it
 * was made. A wrong underlying form is chosen early and found out late, so the cheapest nodes, which are all
 * deep, cannot undo it.
 */
export const descendAndReconsider =
  (ruleBits: (nodes: readonly SearchNode[], id: number) => number): SelectionPolicy =>
  ({ nodes, current, fresh, spent }) => {
    const cautious = ({ id, cost }: SearchNode) => cost + CAUTION * ruleBits(nodes, id);
    const least = (choices: readonly SearchNode[], measure: (node: SearchNode) => number) =>
      choices.reduce((best, node) => (measure(node) < measure(best) - 1e-7 ? node : best));
    const paying = fresh.filter((node) => cheaper(node, current));
    if (paying.length > 0) return { node: least(paying, cautious).id };
    if (!spent.has(current.id)) return { node: current.id };

    const children = nodes.map((): SearchNode[] => []);
    for (const node of nodes.slice(1)) children[node.parent!]!.push(node);
    // A node that was left for a cheaper child would only lead there again.
    const outgrown = children.map((below, id) => below.some((child) => cheaper(child, nodes[id]!)));
    const open = nodes.filter(({ id }) => !spent.has(id) && !outgrown[id]);
    if (open.length === 0) return undefined;
    const best = bestNode(nodes);
    const regrets = [0];
    const chosen = children.map((below, id) => Math.min(nodes[id]!.cost, ...below.map(({ cost }) => cost)));
    for (const { id, parent, cost } of nodes.slice(1))
      regrets[id] = regrets[parent!]! + cost - chosen[parent!]!;
    const next = open.includes(best) ? best : least(open, ({ id }) => regrets[id]!);
    const reason =
      next === best ? "is the best so far" : `was passed over by only ${regrets[next.id]!.toFixed(1)}`;
    return {
      node: next.id,
      backtrack: `no goal lowers the cost of ${current.cost.toFixed(1)}, and node ${next.id} ${reason}`,
    };
  };
