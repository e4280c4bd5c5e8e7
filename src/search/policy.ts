import { bestNode, cheaper, isRetraction, pathTo, type SearchNode } from "./tree.ts";

export interface Frontier {
  readonly nodes: readonly SearchNode[];
  /** The node that the last step extended. */
  readonly current: SearchNode;
  /** The nodes that the last step added. */
  readonly fresh: readonly SearchNode[];
  /** Nodes with no untried goal. */
  readonly spent: ReadonlySet<number>;
}

export interface Selection {
  readonly node: number;
  /** Why the current branch is given up, when it is. */
  readonly backtrack?: string;
}

/** Picks the node to extend next, or nothing when none is worth it. */
export type SelectionPolicy = (frontier: Frontier) => Selection | undefined;

/** Follows a branch for as long as it pays, and never returns. */
export const descend: SelectionPolicy = ({ current, fresh, spent }) => {
  const next = bestNode([current, ...fresh]);
  return spent.has(next.id) ? undefined : { node: next.id };
};

/** Follows a branch for as long as it pays, then a retraction of the best laws, or an alternative that was passed over. */
export const descendAndBacktrack: SelectionPolicy = (frontier) => {
  const { nodes, current, spent, fresh } = frontier;
  const best = bestNode(nodes);
  const retraction = fresh.find((node) => node.parent === best.id && isRetraction(nodes, node));
  if (retraction && fresh.length === 1)
    return {
      node: retraction.id,
      backtrack: `no goal lowers the best cost, ${best.cost.toFixed(1)}, so some laws are taken out`,
    };
  const onward = descend(frontier);
  if (onward) return onward;
  if (!spent.has(best.id))
    return {
      node: best.id,
      backtrack: `this branch ends ${(current.cost - best.cost).toFixed(1)} above the best, which is node ${best.id}`,
    };
  // Above the best node its own path is no alternative: it would only lead there again.
  const passed = new Set(pathTo(nodes, best.id).map((node) => node.parent));
  const outgrown = new Set(
    nodes.flatMap((node) => (cheaper(node, nodes[node.parent ?? 0]!) ? node.parent : [])),
  );
  const open = nodes.filter((node) => !spent.has(node.id));
  const untouched = open.filter((node) => !passed.has(node.id) && !outgrown.has(node.id));
  const choices = untouched.length > 0 ? untouched : open;
  if (choices.length === 0) return undefined;
  const standing = cheaper(best, current)
    ? `${(current.cost - best.cost).toFixed(1)} above the best`
    : "the best";
  return {
    node: bestNode(choices).id,
    backtrack: `no goal lowers the cost of ${current.cost.toFixed(1)}, which is ${standing} so far`,
  };
};
