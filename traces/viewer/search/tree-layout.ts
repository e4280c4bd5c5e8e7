import { hierarchy, tree } from "d3-hierarchy";
import { heirOf } from "../../inspection/outline.ts";
import type { Trace, TraceNode } from "../../reading/trace.ts";

/** A point of the unit square. */
export type Place = readonly [x: number, y: number];

/** Where each node stands, by id: the root on the left, and every branch as level as a tidy tree allows. */
export function layOut(trace: Trace): { places: Place[]; breadth: number } {
  const heirInTheMiddle = (node: TraceNode) => {
    const heir = heirOf(trace, node);
    const others = node.children.filter((child) => child !== heir);
    // An odd one out goes above and below by turns, or the branch would drift.
    const middle = (others.length + (node.id % 2)) >> 1;
    return heir ? others.toSpliced(middle, 0, heir) : others;
  };
  const root = tree<TraceNode>().nodeSize([1, 1])(hierarchy(trace.nodes[0]!, heirInTheMiddle));
  const laid = root.descendants();
  const first = laid.reduce((least, { x }) => Math.min(least, x), 0) - 0.5;
  const breadth = laid.reduce((most, { x }) => Math.max(most, x), 0) + 0.5 - first;
  const places: Place[] = [];
  for (const { data, x, depth } of laid)
    places[data.id] = [depth / (root.height || 1), (x - first) / breadth];
  return { places, breadth };
}
