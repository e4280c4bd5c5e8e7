import { count } from "../../../src/reports/wording.ts";
import { type Candidate, isNode, proposalOf } from "../../inspection/cascade.ts";
import { titleOf } from "../../inspection/changes.ts";
import { type GoalBranch, goalTreeOf, restatedOn, waitingText } from "../../inspection/goal-tree.ts";
import type { TraceNode, TraceProposal, TraceStep } from "../../reading/trace.ts";
import { Fold } from "../../ui/fold.tsx";
import { CandidateLine, CandidateLink, LineHeads, Reason } from "../candidate.tsx";
import { useViewer } from "../viewer.ts";
import { Effects, Source } from "./effects.tsx";

function Proposal({ proposal }: { proposal: TraceProposal }) {
  const { trace } = useViewer();
  return (
    <Fold class="proposal" summary={<CandidateLine candidate={proposal} />}>
      {() => (
        <>
          <p class="law">{titleOf(trace, proposal)}</p>
          <p>
            <CandidateLink candidate={proposal.child ?? proposal} />, by {proposal.agent}
            {proposal.attempt > 0 && ", a repair"}: <Reason candidate={proposal} />
          </p>
          <Source proposal={proposal} />
          <Effects proposal={proposal} />
        </>
      )}
    </Fold>
  );
}

function Goals({ goals }: { goals: readonly GoalBranch[] }) {
  return (
    <ul class="goals">
      {goals.map(({ goal, chosen, waitsOn, proposals, subgoals }) => (
        <li key={goal.id}>
          <span class="level">{goal.level}</span> <bdi class="law">{goal.label}</bdi>{" "}
          <span class="quiet">
            {[
              goal.words.length > 0 && count(goal.words.length, "word"),
              waitingText({ chosen, waitsOn }),
              chosen && proposals.length === 0 && "nothing proposed",
            ]
              .filter(Boolean)
              .join(" · ")}
          </span>
          {proposals.map((proposal) => (
            <Proposal key={proposal.id} proposal={proposal} />
          ))}
          {subgoals.length > 0 && <Goals goals={subgoals} />}
        </li>
      ))}
    </ul>
  );
}

function Plan({
  step,
  node,
  title,
  open,
}: {
  step: TraceStep;
  node: TraceNode;
  title: string;
  open: boolean;
}) {
  const plan = goalTreeOf(useViewer().trace, step, node);
  const summary = (
    <h3>
      {title}{" "}
      <span class="quiet">
        step {step.number} · {plan.chosen} of {count(plan.open, "open goal")}
      </span>
    </h3>
  );
  return (
    <Fold class="plan" open={open} summary={summary}>
      {() => (
        <>
          <LineHeads />
          <Goals goals={plan.goals} />
        </>
      )}
    </Fold>
  );
}

/** The plan that led to a node, and the plans that were made on it, with what was proposed for each goal. */
export function GoalsTab({ candidate }: { candidate: Candidate }) {
  const { trace } = useViewer();
  const node = isNode(candidate) ? candidate : undefined;
  const origin = proposalOf(candidate);
  const step = origin && trace.steps.find(({ number }) => number === origin.step);
  // A law that was taken on top of others was planned on the node that its step began with.
  const planned = step && (step.selected.find((one) => one === origin.node) ?? step.selected[0]);
  const [restated, visits] = node ? [restatedOn(node), node.visits] : [[], []];
  return (
    <>
      {step && planned && (
        <Plan step={step} node={planned} title="The plan it came from" open={visits.length === 0} />
      )}
      {restated.length > 0 && <h3>Winners of other goals, tried again on it</h3>}
      {restated.map((proposal) => (
        <Proposal key={proposal.id} proposal={proposal} />
      ))}
      {visits.map((visit, at) => (
        <Plan key={visit.number} step={visit} node={node!} title="Planned on it" open={at < 3} />
      ))}
      {node && visits.length === 0 && <p class="quiet">No plan was made on this node.</p>}
    </>
  );
}
