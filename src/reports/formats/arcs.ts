import type { Diagram } from "../document.ts";

/** How far an arc reaches into the margin, in line heights. Longer arcs reach further, and so nest. */
export const reachOf = ({ from, to }: Diagram["arcs"][number]) => 0.9 * (to - from) ** 0.7;

/** A cubic curve gets three quarters of the way to its control points. */
export const marginOf = ({ arcs }: Diagram) => 0.75 * Math.max(...arcs.map(reachOf)) + 0.2;
