import { bestNode, cheaper, pathTo, type SearchNode } from "./tree.ts";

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

/** Follows a branch for as long as it pays, and then an alternative that was passed over. */
export const descendAndBacktrack: SelectionPolicy = (frontier) => {
  const { nodes, current, spent } = frontier;
  const best = bestNode(nodes);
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

/** A step first adds the proposal of most merit, and then the others that it stacks on that. */
const topOfStack = (fresh: readonly SearchNode[]) =>
  fresh.reduce((top, node) => (node.parent === top.id ? node : top));

/**
 * Follows a branch for as long as it pays. Where a detour ends within `margin` of the best, it follows that too, as
 * annealing would, and goes back to the best if the next detours do not pay.
 */
export const descendAndSidestep =
  (margin: number): SelectionPolicy =>
  ({ nodes, current, fresh, spent }) => {
    const best = bestNode(nodes);
    if (fresh[0] && cheaper(fresh[0], current)) return { node: topOfStack(fresh).id };
    const above = ({ cost }: SearchNode) => (cost - best.cost).toFixed(1);
    const detours = fresh.filter((node) => node.detour);
    const near = detours.filter((node) => node.cost < best.cost + margin && node.key !== current.key);
    if (near.length > 0) {
      const next = bestNode(near);
      return {
        node: next.id,
        backtrack: `no detour pays, so one that ends ${above(next)} above the best is followed`,
      };
    }
    if (current !== best && (detours.length > 0 || spent.has(current.id)))
      return spent.has(best.id)
        ? undefined
        : {
            node: best.id,
            backtrack: `this branch ends ${above(current)} above the best, which is node ${best.id}`,
          };
    return spent.has(current.id) ? undefined : { node: current.id };
  };
