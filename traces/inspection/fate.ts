import { cheaper } from "../../src/search/tree.ts";
import type { VerdictKind } from "../events.ts";
import { bestOf, type Trace, type TraceNode, type TraceProposal } from "../reading/trace.ts";
import { type Candidate, editsOf, isNode } from "./cascade.ts";

/** What became of a node or a proposal, and why. */
export interface Fate {
  readonly kind: "best" | "winning" | "dropped" | Exclude<VerdictKind, "kept"> | "unverified";
  readonly reason: string;
}

export const costText = (cost: number) => cost.toFixed(1);
export const rewardText = (reward: number) => reward.toFixed(3).replace("-", "−");
export const signedCost = (change: number) => `${change < 0 ? "−" : "+"}${costText(Math.abs(change))}`;

function margin(dearer: TraceNode, other: TraceNode): string {
  const text = costText(dearer.cost - other.cost);
  return text === "0.0" ? "under 0.1" : text;
}

/** What the next step went on with or, if that stands on a sibling from the node's own step, that sibling. */
function takenInstead({ steps }: Trace, node: TraceNode): TraceNode | undefined {
  const taken = bestOf(steps[node.step + 1]?.selected ?? []);
  for (let above = taken; above?.step === node.step; above = above.parent)
    if (above.parent === node.parent) return above;
  return taken;
}

function whyUnextended(trace: Trace, node: TraceNode): string {
  const taken = takenInstead(trace, node);
  if (!taken) return trace.stopReason ? "the search ended before it was extended" : "not extended yet";
  if (cheaper(taken, node))
    return `passed over for node ${taken.id}, which costs ${margin(node, taken)} less`;
  const cost = cheaper(node, taken) ? `${margin(taken, node)} more` : "the same";
  return `never extended: the search went on with node ${taken.id}, although that costs ${cost}`;
}

function whyDropped(trace: Trace, node: TraceNode): string {
  const { best, steps } = trace;
  const { cheapest, parent, visits } = node;
  const left = steps[(visits.at(-1)?.number ?? -2) + 1]?.backtrack;
  if (left?.from === node && cheapest === node) return `left at step ${left.step}: ${left.reason}`;
  const behind = `costs ${margin(cheapest, best)} more than the best, node ${best.id}`;
  if (!cheaper(best, cheapest))
    return `${cheapest === node ? "it" : `its branch leads to node ${cheapest.id}, which`} only ties with the best, node ${best.id}`;
  if (cheapest !== node) return `its branch leads to node ${cheapest.id}, which ${behind}`;
  if (visits.length > 0) return `nothing tried on it lowers its cost, and it ${behind}`;
  if (parent && cheaper(parent, node)) return `raises the cost by ${margin(node, parent)}`;
  if (parent && !cheaper(node, parent)) return "leaves the cost as it was";
  return whyUnextended(trace, node);
}

const lawsWrittenBy = (candidate: Candidate) =>
  editsOf(candidate).flatMap((edit) => ("rule" in edit ? edit.rule : []));

const writers = new WeakMap<Trace, Map<string, TraceNode>>();

/** A law that was dropped in one place was not rejected if the winning path took it in another. */
function takenElsewhere(trace: Trace, candidate: Candidate): string {
  if (!writers.has(trace)) {
    const path = [...trace.winningPath].slice(1);
    writers.set(trace, new Map(path.flatMap((node) => lawsWrittenBy(node).map((law) => [law, node]))));
  }
  const [writer, ...others] = new Set(lawsWrittenBy(candidate).map((law) => writers.get(trace)!.get(law)));
  return writer && others.length === 0 ? `the same law was taken as node ${writer.id}` : "";
}

function fateOfDropped(trace: Trace, node: TraceNode): Fate {
  const elsewhere = takenElsewhere(trace, node);
  const waited = node.children.length === 0 && node.visits.length === 0 && cheaper(node, node.parent!);
  const reason =
    elsewhere && waited
      ? `not extended here, but ${elsewhere}`
      : [whyDropped(trace, node), elsewhere].filter(Boolean).join("; ");
  return { kind: "dropped", reason };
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
    : fateOfDropped(trace, candidate);
}
