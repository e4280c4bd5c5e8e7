import type { Trace, TraceProposal } from "../reading/trace.ts";
import { baseOf, type Candidate, proposalOf } from "./cascade.ts";
import { titleOf } from "./changes.ts";
import { cheapestFirst } from "./goal-tree.ts";

/** What changed a word on the way to a candidate, and what else would have mended it. */
export function historyOf(trace: Trace, candidate: Candidate, word: number) {
  const taken: TraceProposal[] = [];
  for (let at: Candidate | undefined = candidate; at; at = baseOf(at))
    taken.unshift(...[proposalOf(at) ?? []].flat());
  const mends = ({ verdict }: TraceProposal) => verdict?.mended?.includes(word);
  const mended = taken.filter(mends);
  // The same law is often tried on many nodes and in many places. The cheapest trial stands for all.
  const seen = new Set(mended.map((proposal) => titleOf(trace, proposal)));
  const others = cheapestFirst([...trace.proposals.values()].filter(mends)).filter((proposal) => {
    const key = titleOf(trace, proposal);
    return !seen.has(key) && seen.add(key);
  });
  return { mended, broken: taken.filter(({ verdict }) => verdict?.broken?.includes(word)), others };
}
