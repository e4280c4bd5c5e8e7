import { digest } from "../digest.ts";
import { STACKING } from "../tuning.ts";
import type { Goal } from "./goal.ts";
import { applyEdits, type Edit, type Hypothesis } from "./hypothesis.ts";

/** A hypothesis, held as the edits that make it from its parent. Its id is its index in the tree. */
export interface SearchNode {
  readonly id: number;
  readonly parent?: number;
  readonly step: number;
  readonly author: string;
  readonly edits: readonly Edit[];
  /** The goal that it answers. */
  readonly goal?: string;
  readonly detour?: boolean;
  /** A digest of all the edits from the root down. */
  readonly lineage: string;
  readonly cost: number;
  readonly reward: number;
  readonly key: string;
  readonly solved: boolean;
}

/** A goal that was given to the coders at a node. */
export interface Attempt {
  readonly node: number;
  readonly goal: string;
  /** A digest of the examples that bore on the goal then. */
  readonly evidence: string;
  readonly detour?: boolean;
  readonly strict?: boolean;
  readonly paid: boolean;
}

/** Costs are sums of floats, so smaller differences than this are ties. */
const TOLERANCE = 1e-7;

export const cheaper = (a: { cost: number }, b: { cost: number }): boolean => a.cost < b.cost - TOLERANCE;

/** What an edit saves for each bit of the laws that it adds. Of two laws that save alike, the shorter is likelier to be true. */
export const meritOf = (saved: number, paid: number): number => saved / Math.max(paid, STACKING.leastPrice);

/** Unless the goal says otherwise, it changes when its words do, or when its promise has moved by about a third. */
export const evidenceOf = ({ words, promise, evidence }: Goal): string =>
  digest(evidence ?? `${Math.round(3 * Math.log(promise))} ${words}`);

/** The cheapest node, and of equals the earliest. */
export const bestNode = (nodes: readonly SearchNode[]): SearchNode =>
  nodes.reduce((best, node) => (cheaper(node, best) ? node : best));

/** From the root down to the node. */
export function pathTo(nodes: readonly SearchNode[], id: number): SearchNode[] {
  const path: SearchNode[] = [];
  for (let at: number | undefined = id; at !== undefined; at = nodes[at]!.parent) path.push(nodes[at]!);
  return path.reverse();
}

export function derivedCount({ distances }: { readonly distances: ArrayLike<number> }): number {
  let count = 0;
  for (let i = 0; i < distances.length; i++) if (distances[i] === 0) count++;
  return count;
}

/** All that a tree needs of its task. */
type Rooted = { readonly start: Hypothesis };

const rebuilt = new WeakMap<Rooted, Map<string, Hypothesis>>();

function knownTo(task: Rooted): Map<string, Hypothesis> {
  if (!rebuilt.has(task)) rebuilt.set(task, new Map([["", task.start]]));
  return rebuilt.get(task)!;
}

/** The one object for the hypothesis with this lineage, of which `copy` is a copy. */
export function hypothesisNamed(task: Rooted, lineage: string, copy: Hypothesis): Hypothesis {
  const known = knownTo(task);
  if (!known.has(lineage)) known.set(lineage, copy);
  return known.get(lineage)!;
}

/** Rebuilds a node's hypothesis. A node always gives the same object, which tasks key their caches by. */
export function hypothesisAt(task: Rooted, nodes: readonly SearchNode[], id: number): Hypothesis {
  const known = knownTo(task);
  const found = known.get(nodes[id]!.lineage);
  if (found) return found;
  let hypothesis = task.start;
  for (const node of pathTo(nodes, id).slice(1)) {
    hypothesis = known.get(node.lineage) ?? applyEdits(hypothesis, node.edits, node.author);
    known.set(node.lineage, hypothesis);
  }
  return hypothesis;
}
