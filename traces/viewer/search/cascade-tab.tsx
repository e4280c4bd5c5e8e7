import { written } from "../../../src/reports/wording.ts";
import { type Candidate, cascadeOf, isNode, sourcesOf } from "../../inspection/cascade.ts";
import { hiddenFormsOf } from "../../inspection/hidden-forms.ts";
import { Shortened } from "../../ui/shortened.tsx";
import { CandidateLink } from "../candidate.tsx";
import { useViewer } from "../viewer.ts";
import { Orders } from "./orders.tsx";

function HiddenForms({
  title,
  entries,
}: {
  title: string;
  entries: readonly { name: string; form: string }[];
}) {
  if (entries.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <Shortened items={entries} first={20}>
        {(shown) => (
          <dl class="facts">
            {shown.map(({ name, form }) => (
              <>
                <dt>{name}</dt>
                <dd class="law">{form}</dd>
              </>
            ))}
          </dl>
        )}
      </Shortened>
    </>
  );
}

/** The laws in their order, each with the node that brought it in. */
export function CascadeTab({ candidate }: { candidate: Candidate }) {
  const { trace, words } = useViewer();
  const { laws } = cascadeOf(candidate);
  const sources = sourcesOf(candidate);
  const stems = (words.value?.stems(candidate) ?? []).map(({ row, stem, explained }) => ({
    name: row,
    form: `/${written(stem)}/${explained ? "" : ", which does not give every form"}`,
  }));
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
      <Orders cascade={candidate} />
      <HiddenForms title="Hidden forms" entries={hiddenFormsOf(trace, candidate)} />
      <HiddenForms title="Stems" entries={stems} />
      {isNode(candidate) && (
        <>
          <h3>To search on from here</h3>
          <pre class="code">verner fork RUN --node {candidate.id}</pre>
        </>
      )}
    </>
  );
}
