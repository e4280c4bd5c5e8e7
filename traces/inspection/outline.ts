import type { Trace, TraceNode } from "../reading/trace.ts";
import { type Candidate, isNode } from "./cascade.ts";

/** A line of the tree. A branch runs straight down to its best node, and only its alternatives are indented. */
export interface OutlineRow {
  readonly candidate: Candidate;
  readonly depth: number;
  /** Whether it is the first line of its branch. */
  readonly opens: boolean;
  /** How many branches and proposals hang from it, shown or not. */
  readonly alternatives: number;
  readonly unfolded: boolean;
}

export interface OutlineOptions {
  /** Whether proposals that became no node are listed. */
  readonly proposals?: boolean;
  readonly unfolded?: (node: TraceNode) => boolean;
}

/** The child through which a node's branch goes on. */
export function heirOf({ winningPath }: Trace, node: TraceNode): TraceNode | undefined {
  const heir = node.children.find((child) => winningPath.has(child));
  if (heir || winningPath.has(node)) return heir;
  return node.children.find((child) => child.cheapest === node.cheapest);
}

export function outlineOf(trace: Trace, options: OutlineOptions = {}): OutlineRow[] {
  const rows: OutlineRow[] = [];
  const pending = [{ candidate: trace.nodes[0] as Candidate, depth: 0, opens: true }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { candidate, depth } = next;
    if (!isNode(candidate)) {
      rows.push({ ...next, alternatives: 0, unfolded: false });
      continue;
    }
    const heir = heirOf(trace, candidate);
    const refused = options.proposals ? candidate.proposals.filter(({ child }) => !child) : [];
    const others = [...candidate.children.filter((child) => child !== heir), ...refused];
    const unfolded = others.length > 0 && (options.unfolded?.(candidate) ?? true);
    rows.push({ ...next, alternatives: others.length, unfolded });
    if (heir) pending.push({ candidate: heir, depth, opens: false });
    if (!unfolded) continue;
    for (const other of others.reverse()) pending.push({ candidate: other, depth: depth + 1, opens: true });
  }
  return rows;
}

/** What passes a filter is listed flat, in the order of the search. */
export const listOf = (candidates: Iterable<Candidate>): OutlineRow[] =>
  [...candidates]
    .sort((a, b) => a.step - b.step)
    .map((candidate) => ({ candidate, depth: 0, opens: false, alternatives: 0, unfolded: false }));
