import type { ComponentChildren } from "preact";
import { baseOf, type Candidate, isNode, nameOf, proposalOf } from "../inspection/cascade.ts";
import { changesOf, SIGNS, titleOf } from "../inspection/changes.ts";
import { type Fate, fateOf, signedCost } from "../inspection/fate.ts";
import { linkTo, type Route } from "./route.ts";
import { routeTo, useViewer } from "./viewer.ts";

export const FATE_NAMES: Record<Fate["kind"], string> = {
  best: "best",
  winning: "winning path",
  dropped: "dropped",
  "no-gain": "no gain",
  duplicate: "duplicate",
  failed: "failed",
  unverified: "not verified",
};

type Props = { candidate: Candidate };

export const CandidateLink = ({ candidate }: Props) => (
  <a href={linkTo({ ...routeTo(candidate), view: undefined })}>{nameOf(candidate)}</a>
);

export function Mark({ candidate }: Props) {
  const { kind } = fateOf(useViewer().trace, candidate);
  return <span class={`mark ${kind}`} role="img" aria-label={FATE_NAMES[kind]} />;
}

export function Title({ candidate }: Props) {
  const { trace } = useViewer();
  const changes = baseOf(candidate) ? changesOf(trace, candidate) : [];
  return (
    <span class="law clipped" title={titleOf(trace, candidate)}>
      {changes.length === 0 && <span class="quiet">{titleOf(trace, candidate)}</span>}
      {changes.map(({ kind, subject, place }, at) => (
        <span key={at} class={`change ${kind}`}>
          {kind !== "insert" && <span class="sign">{SIGNS[kind]} </span>}
          <bdi>{subject}</bdi>
          {place && <small class="quiet"> {place}</small>}
        </span>
      ))}
    </span>
  );
}

export function costChangeOf(candidate: Candidate): number | undefined {
  const [base, cost] = [baseOf(candidate), isNode(candidate) ? candidate.cost : candidate.verdict?.cost];
  return base && cost !== undefined ? cost - base.cost : undefined;
}

export function CostChange({ candidate }: Props) {
  const change = costChangeOf(candidate);
  return (
    <span class={`figure ${(change ?? 0) < 0 ? "good" : "quiet"}`}>
      {change !== undefined && signedCost(change)}
    </span>
  );
}

/** How many words it mended and broke, as two cells. */
export function Effect({ candidate }: Props) {
  const { mended, broken } = proposalOf(candidate)?.verdict ?? {};
  return (
    <>
      <span class="figure good" title="words mended">
        {mended?.length || ""}
      </span>
      <span class="figure bad" title="words broken">
        {broken?.length || ""}
      </span>
    </>
  );
}

/** Why it was dropped, with a link for each node that is named. */
export function Reason({ candidate }: Props) {
  const { trace } = useViewer();
  const pieces = fateOf(trace, candidate).reason.split(/\bnode (\d+)/);
  return (
    <span>
      {pieces.map((piece, at) => {
        if (at % 2 === 0) return piece;
        const node = trace.nodes[Number(piece)];
        return node ? <CandidateLink key={at} candidate={node} /> : `node ${piece}`;
      })}
    </span>
  );
}

/** One line of a short list. */
export function CandidateLine({ candidate, note }: Props & { note?: ComponentChildren }) {
  const { trace, selected } = useViewer();
  const own = isNode(candidate) ? candidate : (candidate.child ?? candidate);
  return (
    <span class={own === selected.value ? "line current" : "line"}>
      <Mark candidate={candidate} />
      <Title candidate={candidate} />
      <span class="figure quiet">{baseOf(candidate)?.id}</span>
      <CostChange candidate={candidate} />
      <Effect candidate={candidate} />
      <span class="quiet clipped" title={fateOf(trace, candidate).reason}>
        {note ?? FATE_NAMES[fateOf(trace, candidate).kind]}
      </span>
    </span>
  );
}

export const LineHeads = () => (
  <span class="line heads">
    <span />
    <span />
    <span class="figure" title="The figures are changes to this node's cascade">
      on node
    </span>
    <span class="figure">cost</span>
    <span class="figure">mends</span>
    <span class="figure">breaks</span>
  </span>
);

interface ListProps {
  readonly candidates: readonly Candidate[];
  /** What the links set besides the candidate. */
  readonly route?: Route;
  /** In place of what became of each. */
  readonly noteOn?: (candidate: Candidate) => ComponentChildren;
}

export function CandidateList({ candidates, route, noteOn }: ListProps) {
  return (
    <div class="lines">
      <LineHeads />
      {candidates.map((candidate) => (
        <a key={nameOf(candidate)} href={linkTo({ ...routeTo(candidate), ...route })}>
          <CandidateLine candidate={candidate} note={noteOn?.(candidate)} />
        </a>
      ))}
    </div>
  );
}
