import { digest } from "../digest.ts";
import type { Rule } from "../rules/rule.ts";

import type { Goal } from "./goal.ts";
import { applyEdits, type Edit, type Hypothesis } from "./hypothesis.ts";

/** A hypothesis, held as the edits that make it from its parent. Its id is its index in the tree. */
export interface SearchNode {
  readonly id: number;
  readonly parent?: number;
  readonly step: number;
  readonly author: string;
  readonly edits: readonly Edit[];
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
  readonly promise?: number;
  readonly paid: boolean;
}

/** Costs are sums of floats, so smaller differences than this are ties. */
const TOLERANCE = 1e-7;

export const cheaper = (a: { cost: number }, b: { cost: number }): boolean => a.cost < b.cost - TOLERANCE;

/** Changes when the goal's words do, or when its promise has moved by about a third. */
export const evidenceOf = ({ words, promise, evidence }: Goal): string =>
  digest(`${Math.round(3 * Math.log(promise))} ${evidence ?? words}`);

/** The cheapest node, and of equals the earliest. */
export const bestNode = (nodes: readonly SearchNode[]): SearchNode =>
  nodes.reduce((best, node) => (cheaper(node, best) ? node : best));

/** Whether a node gives up laws that paid, in the hope of better ones. */
export const isRetraction = (nodes: readonly SearchNode[], node: SearchNode): boolean =>
  node.parent !== undefined &&
  cheaper(nodes[node.parent]!, node) &&
  node.edits.every(({ kind }) => kind === "remove");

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

/**
 * The first law that a node gave up, if it is a retraction. The next step may not bring it back, or the branch would
 * only retrace its way. Later steps may, since it can be right in another place.
 */
export function retractedAt(task: Rooted, nodes: readonly SearchNode[], id: number): Rule | undefined {
  const node = nodes[id]!;
  if (!isRetraction(nodes, node)) return undefined;
  const { at } = node.edits[0] as Edit & { kind: "remove" };
  return hypothesisAt(task, nodes, node.parent!).laws[at]!.rule;
}
