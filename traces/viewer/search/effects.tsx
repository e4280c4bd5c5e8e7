import { count } from "../../../src/reports/wording.ts";
import type { TraceProposal } from "../../reading/trace.ts";
import { Code } from "../../ui/code.tsx";
import { Form, Output } from "../../ui/form.tsx";
import { Shortened } from "../../ui/shortened.tsx";
import { CandidateLink } from "../candidate.tsx";
import { linkTo } from "../route.ts";
import { routeTo, useViewer } from "../viewer.ts";

function WordTable({ proposal, list }: { proposal: TraceProposal; list: readonly number[] }) {
  const { words, wordsFault, row } = useViewer();
  if (!words.value) return <p class="quiet">{wordsFault.value ?? "Deriving the words…"}</p>;
  const [before, after] = [words.value.under(proposal.node), words.value.under(proposal.child ?? proposal)];
  return (
    <Shortened items={list.filter((word) => after[word])} first={5}>
      {(shown) => (
        <div class="lines">
          <span class="line word heads">
            {["input", "before", "after", "target"].map((head) => (
              <span key={head}>{head}</span>
            ))}
          </span>
          {shown.map((word) => (
            <a
              key={word}
              href={linkTo({ ...routeTo(proposal), row: String(word) })}
              title="Show its derivation"
            >
              <span class={word === row.value ? "line word current" : "line word"}>
                <Form word={after[word]!.input} />
                <Output example={before[word]!} />
                <Output example={after[word]!} />
                <Form word={after[word]!.target} />
                <bdi class="quiet clipped">{after[word]!.gloss}</bdi>
              </span>
            </a>
          ))}
        </div>
      )}
    </Shortened>
  );
}

/** The words that a proposal brought nearer their targets, and those that it took further off. */
export function Effects({ proposal }: { proposal: TraceProposal }) {
  const { mended, broken } = proposal.verdict ?? {};
  if (!mended || !broken) return null;
  if (mended.length + broken.length === 0) return <h3>Mends and breaks no word</h3>;
  return Object.entries({ Mends: mended, Breaks: broken })
    .filter(([, list]) => list.length > 0)
    .map(([verb, list]) => (
      <section key={verb}>
        <h3>
          {verb} {count(list.length, "word")}
          <span class="quiet">
            against <CandidateLink candidate={proposal.node} />
          </span>
        </h3>
        <WordTable proposal={proposal} list={list} />
      </section>
    ));
}

export function Source({ proposal }: { proposal: TraceProposal }) {
  const sources = proposal.code.flatMap((edit) => ("rule" in edit ? edit.rule : []));
  return (
    <>
      {sources.length > 0 && <h3>BasicAction</h3>}
      {sources.map((source, at) => (
        <Code key={at} source={source} />
      ))}
    </>
  );
}
