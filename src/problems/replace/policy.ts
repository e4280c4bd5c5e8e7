import type { SelectionPolicy } from "../../search/policy.ts";
import { bestNode, type SearchNode } from "../../search/tree.ts";
import { PLACE } from "./price.ts";

/** What it counts against a node, in edits, that the branches above it have been through one more dead end. */
const CROWDING = 1;

const growthOf = ({ edits }: SearchNode) =>
  edits.reduce((sum, { kind }) => sum + (kind === "insert" ? 1 : kind === "remove" ? -1 : 0), 0);

/**
 * Extends the best node while it has goals. Near it lie many cascades that are as good and as stuck, so from
 * there it goes to one with few errors, places to spare, and little in common with those already spent.
 */
export const leaveCrowds: SelectionPolicy = ({ nodes, current, spent }) => {
  const best = bestNode(nodes);
  if (!spent.has(best.id)) return { node: best.id };

  const deadEnds = nodes.map((node) => Number(spent.has(node.id)));
  for (const { id, parent } of nodes.toReversed())
    if (parent !== undefined) deadEnds[parent]! += deadEnds[id]!;
  const paths: { programs: number; depth: number; crowd: number }[] = [];
  let chosen: { node: SearchNode; standing: number } | undefined;
  for (const node of nodes) {
    const above = paths[node.parent ?? -1] ?? { programs: 0, depth: 0, crowd: 0 };
    const path = {
      programs: above.programs + growthOf(node),
      depth: above.depth + 1,
      crowd: above.crowd + deadEnds[node.id]!,
    };
    paths.push(path);
    const standing = node.cost + PLACE * path.programs + (CROWDING * path.crowd) / path.depth;
    if (!spent.has(node.id) && (!chosen || standing < chosen.standing)) chosen = { node, standing };
  }
  if (!chosen) return undefined;
  const onward = chosen.node === current || chosen.node.parent === current.id;
  const backtrack = `no goal leads below the best cost, ${best.cost.toFixed(1)}, from here`;
  return { node: chosen.node.id, backtrack: onward && current !== best ? undefined : backtrack };
};
