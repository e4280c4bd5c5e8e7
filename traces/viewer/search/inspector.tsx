import { useState } from "preact/hooks";
import { authorOf, baseOf, type Candidate, isNode, nameOf } from "../../inspection/cascade.ts";
import { fateOf } from "../../inspection/fate.ts";
import { useKeys } from "../../ui/keys.ts";
import { Panel } from "../../ui/panel.tsx";
import { CandidateLink, FATE_NAMES } from "../candidate.tsx";
import { adjust, inAddress, linkTo, route } from "../route.ts";
import { routeTo, useViewer } from "../viewer.ts";
import { useBranchKeys } from "./branch-keys.ts";
import { CascadeTab } from "./cascade-tab.tsx";
import { GoalsTab } from "./goals-tab.tsx";
import { WhyTab } from "./why-tab.tsx";

const TABS = [
  { name: "why", label: "Why this", Tab: WhyTab },
  { name: "goals", label: "Goal tree", Tab: GoalsTab },
  { name: "cascade", label: "Cascade", Tab: CascadeTab },
];

function CopyLink({ candidate }: { candidate: Candidate }) {
  const [copied, setCopied] = useState(false);
  const link = new URL(linkTo(routeTo(candidate)), location.href).href;
  const copy = () => navigator.clipboard?.writeText(link).then(() => setCopied(true));
  return (
    <a class="aside" href={link} onClick={copy}>
      {copied ? "Copied" : "Copy link"}
    </a>
  );
}

export function Inspector() {
  const { trace, selected } = useViewer();
  const candidate = selected.value;
  const base = baseOf(candidate);
  const { kind } = fateOf(trace, candidate);
  const shown = TABS.find(({ name }) => name === route.value.tab) ?? TABS[0]!;
  useBranchKeys();
  useKeys(Object.fromEntries(TABS.map(({ name }) => [name[0], () => adjust({ tab: name })])));
  return (
    <>
      <div class="title">
        <h2>{nameOf(candidate)}</h2>
        <span class={`badge ${kind}`}>{FATE_NAMES[kind]}</span>
        {base && (
          <span class="quiet clipped">
            step {candidate.step} · on <CandidateLink candidate={base} /> · by {authorOf(candidate)}
          </span>
        )}
        {inAddress.value && <CopyLink candidate={candidate} />}
      </div>
      <nav class="tabs" aria-label={isNode(candidate) ? "About the node" : "About the proposal"}>
        {TABS.map((tab) => (
          <a key={tab.name} href={linkTo({ tab: tab.name })} aria-current={tab === shown}>
            {tab.label}
          </a>
        ))}
      </nav>
      <Panel key={shown.name}>
        <shown.Tab candidate={candidate} />
      </Panel>
    </>
  );
}
