import { count } from "../../../src/reports/wording.ts";
import { baseOf, type Candidate, isNode, proposalOf } from "../../inspection/cascade.ts";
import { changesOf } from "../../inspection/changes.ts";
import { costText, rewardText } from "../../inspection/fate.ts";
import { goalLabelsOf } from "../../inspection/goal-tree.ts";
import { placesOfLaws } from "../../inspection/orders.ts";
import type { TraceProposal } from "../../reading/trace.ts";
import { JsonCode } from "../../ui/code.tsx";
import { Figures } from "../../ui/figures.tsx";
import { Shortened } from "../../ui/shortened.tsx";
import { CandidateLink, CandidateList, CostChange, costChangeOf, Reason } from "../candidate.tsx";
import { linkTo } from "../route.ts";
import { NO_FILTER, useViewer } from "../viewer.ts";
import { Effects, Source } from "./effects.tsx";
import { Orders } from "./orders.tsx";

function Start() {
  const { trace, summary } = useViewer();
  return (
    <>
      {summary.notices.length > 0 && <h3>Notices</h3>}
      {summary.notices.map((notice) => (
        <p key={notice}>{notice}</p>
      ))}
      <h3>Settings</h3>
      <JsonCode value={trace.settings} />
    </>
  );
}

function Rivals({ proposal }: { proposal: TraceProposal }) {
  const { trace } = useViewer();
  const gain = (rival: TraceProposal) => costChangeOf(rival) ?? Number.MAX_VALUE;
  const all = trace.steps.find(({ number }) => number === proposal.step)!.proposals;
  const repeats = (rival: TraceProposal) =>
    Number(rival !== proposal && rival.verdict?.outcome === "duplicate");
  const rivals = all
    .filter((rival) => rival === proposal || !rival.restatedAs?.child)
    .sort((a, b) => repeats(a) - repeats(b) || gain(a) - gain(b));
  return (
    <>
      <h3>
        Among the proposals of step {proposal.step}
        <a class="aside" href={linkTo({ ...NO_FILTER, view: "timeline", call: `step ${proposal.step}` })}>
          Its calls
        </a>
      </h3>
      <Shortened items={rivals} first={5}>
        {(shown) => <CandidateList candidates={shown} />}
      </Shortened>
    </>
  );
}

function Backtracks({ candidate }: { candidate: Candidate }) {
  const own = useViewer().trace.backtracks.filter(({ from, to }) => from === candidate || to === candidate);
  return own.map(({ step, from, to, reason }) => (
    <p key={step} class="backtracked">
      Step {step} backtracked {from === candidate ? "from here to " : "to here from "}
      <CandidateLink candidate={from === candidate ? to : from} />: {reason}
    </p>
  ));
}

/** What a node or proposal is, what it did, what it stood against, and what became of it. */
export function WhyTab({ candidate }: { candidate: Candidate }) {
  const { trace } = useViewer();
  const proposal = proposalOf(candidate);
  const base = baseOf(candidate);
  const node = isNode(candidate) ? candidate : undefined;
  const { cost, reward } = node ?? proposal?.verdict ?? {};
  return (
    <>
      {base &&
        changesOf(trace, candidate).map(({ kind, subject, detail }, at) => (
          <p key={at} class="headline">
            <bdi class={`law change ${kind}`}>{subject}</bdi> <span class="quiet">{detail}</span>
          </p>
        ))}
      <dl class="facts">
        {proposal && <dt>Goal</dt>}
        {proposal && (
          <dd>
            {goalLabelsOf(trace, proposal).map((label, depth) => (
              <div key={depth} style={{ paddingLeft: `${Math.max(depth - 1, 0)}em` }}>
                {depth > 0 && <span class="quiet">↳ </span>}
                {label}
              </div>
            ))}
            {proposal.attempt > 0 && <span class="quiet">in answer to the verifier's counterexamples</span>}
          </dd>
        )}
        {base && <dt>Made on</dt>}
        {base && (
          <dd>
            the cascade of <CandidateLink candidate={base} />, with {count(base.laws, "law")} and a cost of{" "}
            {costText(base.cost)}
          </dd>
        )}
        <dt>Fate</dt>
        <dd>
          <Reason candidate={candidate} />
        </dd>
      </dl>
      <Backtracks candidate={candidate} />
      {cost !== undefined && (
        <Figures
          figures={{
            cost: (
              <>
                {costText(cost)} <CostChange candidate={candidate} />
              </>
            ),
            reward: rewardText(reward ?? 0),
            derived: node?.derived,
            laws: node?.laws,
          }}
        />
      )}
      {proposal ? (
        <>
          {node && <Orders {...placesOfLaws(trace, node)} />}
          <Rivals proposal={proposal} />
          <Effects proposal={proposal} />
          <Source proposal={proposal} />
        </>
      ) : (
        <Start />
      )}
    </>
  );
}
