import { descend, type SelectionPolicy } from "../../search/policy.ts";
import { bestNode, cheaper, pathTo } from "../../search/tree.ts";

/**
 * Follows a branch for as long as it pays, then takes up the choice that was closest when it was made. A wrong
 * underlying form is chosen early and found out late, so the cheapest nodes, which are all deep, cannot undo it.
 */
export const descendAndReconsider: SelectionPolicy = (frontier) => {
  const onward = descend(frontier);
  if (onward) return onward;
  const { nodes, current, spent } = frontier;
  const children = nodes.map((): (typeof nodes)[number][] => []);
  for (const node of nodes.slice(1)) children[node.parent!]!.push(node);
  const regrets = [0];
  for (const { id, parent, cost } of nodes.slice(1)) {
    const chosen = Math.min(nodes[parent!]!.cost, ...children[parent!]!.map((sibling) => sibling.cost));
    regrets[id] = regrets[parent!]! + cost - chosen;
  }
  const best = bestNode(nodes);
  const passed = new Set(pathTo(nodes, best.id).map((node) => node.parent));
  const open = nodes.filter(
    (node) =>
      !spent.has(node.id) &&
      !passed.has(node.id) &&
      !children[node.id]!.some((child) => cheaper(child, node)),
  );
  if (open.length === 0) return undefined;
  const next = open.reduce((least, node) => (regrets[node.id]! < regrets[least.id]! - 1e-7 ? node : least));
  return {
    node: next.id,
    backtrack: `no goal lowers the cost of ${current.cost.toFixed(1)}, and node ${next.id} was passed over by only ${regrets[next.id]!.toFixed(1)}`,
  };
};
