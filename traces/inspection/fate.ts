import { cheaper } from "../../src/search/tree.ts";
import type { Outcome } from "../events.ts";
import { bestOf, type Trace, type TraceNode, type TraceProposal } from "../reading/trace.ts";
import { type Candidate, isNode } from "./cascade.ts";

/** What became of a node or a proposal, and why. */
export interface Fate {
  readonly kind: "best" | "winning" | "dropped" | Exclude<Outcome, "kept"> | "unverified";
  readonly reason: string;
}

export const costText = (cost: number) => cost.toFixed(1);
export const rewardText = (reward: number) => reward.toFixed(3).replace("-", "−");
export const signedCost = (change: number) => `${change < 0 ? "−" : "+"}${costText(Math.abs(change))}`;

const margin = (dearer: TraceNode, other: TraceNode) => costText(dearer.cost - other.cost);

/** What the next step went on with or, if that stands on a sibling from the node's own step, that sibling. */
function takenInstead({ steps, best }: Trace, node: TraceNode): TraceNode {
  const taken = bestOf(steps[node.step + 1]?.selected ?? []) ?? best;
  for (let above: TraceNode | undefined = taken; above?.step === node.step; above = above.parent)
    if (above.parent === node.parent) return above;
  return taken;
}

function whyDropped(trace: Trace, node: TraceNode): string {
  const { best, steps } = trace;
  const { cheapest, parent, visits } = node;
  const left = steps[(visits.at(-1)?.number ?? -2) + 1]?.backtrack;
  if (left?.from === node && cheapest === node) return `left at step ${left.step}: ${left.reason}`;
  if (!cheaper(best, cheapest)) return `its branch only ties with node ${best.id}, which came first`;
  if (cheapest !== node)
    return `its branch stays ${margin(cheapest, best)} above the best, at node ${cheapest.id}`;
  if (visits.length > 0) return `nothing tried on it lowers its cost, ${margin(node, best)} above the best`;
  if (parent && cheaper(parent, node)) return `raises the cost by ${margin(node, parent)}`;
  if (parent && !cheaper(node, parent)) return "leaves the cost as it was";
  const taken = takenInstead(trace, node);
  return `passed over for node ${taken.id}${cheaper(taken, node) ? `, ${margin(node, taken)} cheaper` : ""}`;
}

function fateOfProposal(trace: Trace, { verdict, child, restatedAs }: TraceProposal): Fate {
  if (child) return fateOf(trace, child);
  if (!verdict || verdict.outcome === "kept") return { kind: "unverified", reason: "its step was cut short" };
  const taken = restatedAs?.child;
  const reason = taken ? `taken as node ${taken.id}, after better laws` : verdict.reason;
  return { kind: verdict.outcome, reason: reason ?? verdict.outcome };
}

export function fateOf(trace: Trace, candidate: Candidate): Fate {
  if (!isNode(candidate)) return fateOfProposal(trace, candidate);
  if (candidate === trace.best)
    return { kind: "best", reason: trace.stopReason ? "the result" : "the best so far" };
  return trace.winningPath.has(candidate)
    ? { kind: "winning", reason: "on the way to the best" }
    : { kind: "dropped", reason: whyDropped(trace, candidate) };
}
