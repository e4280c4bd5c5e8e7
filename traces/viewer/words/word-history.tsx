import { baseOf, type Candidate } from "../../inspection/cascade.ts";
import { proposalOf } from "../../inspection/filter.ts";
import { Shortened } from "../../ui/shortened.tsx";
import { CandidateList } from "../candidate.tsx";
import { useViewer } from "../viewer.ts";

/** What changed a word on the way to the selected node, and what else would have mended it. */
export function WordHistory({ word }: { word: number }) {
  const { trace, selected } = useViewer();
  const path: Candidate[] = [];
  for (let at: Candidate | undefined = selected.value; at; at = baseOf(at)) path.push(at);
  const taken = new Set(path.reverse().flatMap((candidate) => proposalOf(candidate) ?? []));
  const others = [...trace.proposals.values()].filter(
    (proposal) => !taken.has(proposal) && !(proposal.restatedAs && taken.has(proposal.restatedAs)),
  );
  const lists = {
    "Mended on the way by": [...taken].filter(({ verdict }) => verdict?.mended?.includes(word)),
    "Broken on the way by": [...taken].filter(({ verdict }) => verdict?.broken?.includes(word)),
    "Other proposals that mended it": others.filter(({ verdict }) => verdict?.mended?.includes(word)),
  };
  return Object.entries(lists)
    .filter(([, list]) => list.length > 0)
    .map(([title, list]) => (
      <section key={title}>
        <h3>{title}</h3>
        <Shortened items={list} first={8}>
          {(shown) => <CandidateList candidates={shown} />}
        </Shortened>
      </section>
    ));
}
