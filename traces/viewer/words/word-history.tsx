import type { Candidate } from "../../inspection/cascade.ts";
import { historyOf } from "../../inspection/word-history.ts";
import { Output } from "../../ui/form.tsx";
import { Shortened } from "../../ui/shortened.tsx";
import { CandidateList } from "../candidate.tsx";
import { useViewer } from "../viewer.ts";

/** What changed a word on the way to the selected node, and what else would have mended it. */
export function WordHistory({ word }: { word: number }) {
  const { trace, selected, words } = useViewer();
  const { mended, broken, others } = historyOf(trace, selected.value, word);
  const lists = {
    "Mended on the way by": mended,
    "Broken on the way by": broken,
    "Other proposals that mended it": others,
  };
  const formUnder = (candidate: Candidate) => <Output example={words.value!.under(candidate)[word]!} />;
  return Object.entries(lists)
    .filter(([, list]) => list.length > 0)
    .map(([title, list]) => (
      <section key={title}>
        <h3>{title}</h3>
        <Shortened items={list} first={8}>
          {(shown) => <CandidateList candidates={shown} route={{ row: String(word) }} noteOn={formUnder} />}
        </Shortened>
      </section>
    ));
}
