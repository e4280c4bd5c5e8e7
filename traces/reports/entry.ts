import { authorOf, baseOf, type Candidate, isNode, proposalOf } from "../inspection/cascade.ts";
import { changesOf, titleOf } from "../inspection/changes.ts";
import { fateOf } from "../inspection/fate.ts";
import { goalLabelsOf } from "../inspection/goal-tree.ts";
import type { Trace } from "../reading/trace.ts";

/** A node or a proposal as plain data. `mended` and `broken` count words. */
export function entryOf(trace: Trace, candidate: Candidate) {
  const proposal = proposalOf(candidate);
  const node = isNode(candidate) ? candidate : candidate.child;
  const base = baseOf(candidate);
  const { cost, reward } = node ?? proposal?.verdict ?? {};
  const { kind: fate, reason } = fateOf(trace, candidate);
  return {
    node: node?.id,
    proposal: proposal?.id,
    parent: base?.id,
    step: candidate.step,
    agent: authorOf(candidate),
    goal: proposal && goalLabelsOf(trace, proposal).at(-1),
    title: titleOf(trace, candidate),
    changes: changesOf(trace, candidate),
    verdict: proposal?.verdict?.outcome,
    cost,
    costChange: base && cost !== undefined ? cost - base.cost : undefined,
    reward,
    mended: proposal?.verdict?.mended?.length,
    broken: proposal?.verdict?.broken?.length,
    fate,
    reason,
  };
}

export type TraceEntry = ReturnType<typeof entryOf>;
