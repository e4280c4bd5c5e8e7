import type { Json } from "../../../src/json.ts";
import { type Candidate, cascadeOf, isNode, sourcesOf } from "../../inspection/cascade.ts";
import { hiddenFormText } from "../../inspection/changes.ts";
import { Shortened } from "../../ui/shortened.tsx";
import { CandidateLink } from "../candidate.tsx";

function Lexicon({ entries }: { entries: readonly [string, Json][] }) {
  return (
    <Shortened items={entries} first={20}>
      {(shown) => (
        <dl class="facts">
          {shown.map(([key, value]) => (
            <>
              <dt>{key}</dt>
              <dd class="law">{hiddenFormText(value)}</dd>
            </>
          ))}
        </dl>
      )}
    </Shortened>
  );
}

/** The laws in their order, each with the node that brought it in. */
export function CascadeTab({ candidate }: { candidate: Candidate }) {
  const { laws, lexicon } = cascadeOf(candidate);
  const sources = sourcesOf(candidate);
  const entries = Object.entries(lexicon);
  return (
    <>
      {laws.length === 0 && <p class="quiet">No laws yet.</p>}
      <ol class="cascade">
        {laws.map(({ rule, author }, at) => (
          <li key={at} class={sources[at] === candidate ? "current" : undefined}>
            <bdi class="law">{rule}</bdi>
            <span class="aside quiet">
              {author !== "symbolic" && `${author} · `}
              <CandidateLink candidate={sources[at]!} />
            </span>
          </li>
        ))}
      </ol>
      {entries.length > 0 && <h3>Hidden forms</h3>}
      <Lexicon entries={entries} />
      {isNode(candidate) && (
        <>
          <h3>To search on from here</h3>
          <pre class="code">verner fork RUN --node {candidate.id}</pre>
        </>
      )}
    </>
  );
}
