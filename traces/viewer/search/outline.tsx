import { useMemo, useState } from "preact/hooks";
import { count } from "../../../src/reports/wording.ts";
import { authorOf, baseOf, type Candidate, isNode } from "../../inspection/cascade.ts";
import { changesOf } from "../../inspection/changes.ts";
import { fateOf, rewardText } from "../../inspection/fate.ts";
import { heirOf, listOf, type OutlineRow, outlineOf } from "../../inspection/outline.ts";
import type { Trace, TraceNode } from "../../reading/trace.ts";
import { useKeys } from "../../ui/keys.ts";
import { CostChange, Effect, Mark, Title } from "../candidate.tsx";
import { adjust } from "../route.ts";
import { RoutedList } from "../routed-list.tsx";
import { routeTo, useViewer } from "../viewer.ts";

/** Branches of branches are indented no further than this. */
const DEEPEST = 8;

/** The nodes among whose alternatives a candidate is found, nearest first. */
function forksAbove(trace: Trace, candidate: Candidate): TraceNode[] {
  const forks: TraceNode[] = [];
  for (let [below, above] = [candidate, baseOf(candidate)]; above; [below, above] = [above, above.parent])
    if (heirOf(trace, above) !== below) forks.push(above);
  return forks;
}

function noteOn(trace: Trace, candidate: Candidate): string {
  const { kind, reason } = fateOf(trace, candidate);
  const author = authorOf(candidate);
  const where = kind === "winning" && baseOf(candidate) ? changesOf(trace, candidate)[0]?.detail : "";
  const by = author === "symbolic" || author === "user" ? "" : `by ${author}`;
  return [by, kind === "winning" ? where : reason].filter(Boolean).join(" · ");
}

function Row({ row, toggle }: { row: OutlineRow; toggle: (node: TraceNode) => void }) {
  const { trace, matches } = useViewer();
  const { candidate, depth, opens, alternatives, unfolded } = row;
  const node = isNode(candidate) ? candidate : undefined;
  const reward = isNode(candidate) ? candidate.reward : candidate.verdict?.reward;
  const winning = node && trace.winningPath.has(node);
  const rails = matches.value ? [] : [opens ? "" : "up", node && heirOf(trace, node) ? "down" : ""];
  // A list of matches has no tree to show which cascade the figures are changes to.
  const base = matches.value && baseOf(candidate);
  const note = [base && `on node ${base.id}`, noteOn(trace, candidate)].filter(Boolean).join(" · ");
  return (
    <div class={`row outline ${winning ? "on-path" : ""}`}>
      <span class="figure quiet">{candidate.id}</span>
      <span class="branch">
        {Array.from({ length: Math.min(depth, DEEPEST) }, (_, at) => (
          <span key={at} class={`rail ${opens && at === Math.min(depth, DEEPEST) - 1 ? "elbow" : ""}`} />
        ))}
        <span class={`knot ${rails.join(" ")}`}>
          <Mark candidate={candidate} />
        </span>
        <Title candidate={candidate} />
        {node && alternatives > 0 && (
          <button
            type="button"
            class="others"
            tabIndex={-1}
            aria-expanded={unfolded}
            title="What else was tried on this node"
            onClick={(event) => {
              event.stopPropagation();
              toggle(node);
            }}
          >
            {count(alternatives, "other")}
          </button>
        )}
      </span>
      <CostChange candidate={candidate} />
      <span class="figure">{reward !== undefined && rewardText(reward)}</span>
      <Effect candidate={candidate} />
      <span class="quiet clipped note" title={note}>
        {note}
      </span>
    </div>
  );
}

/** The tree as a list: the winning path from top to bottom, with what else was tried folded under each node. */
export function Outline() {
  const { trace, selected, matches, filter } = useViewer();
  const [opened, setOpened] = useState<ReadonlySet<TraceNode>>(new Set());
  // When most rows change, the list starts afresh at the selection.
  const [relisted, setRelisted] = useState(0);
  const forks = forksAbove(trace, selected.value);
  // The selection is always in view, and what was opened for it stays open.
  const unfolded = forks.every((fork) => opened.has(fork)) ? opened : new Set([...opened, ...forks]);
  if (unfolded !== opened) setOpened(unfolded);

  const rows = useMemo(
    () =>
      matches.value
        ? listOf(matches.value)
        : outlineOf(trace, { proposals: true, unfolded: (node) => unfolded.has(node) }),
    [matches.value, unfolded],
  );
  const at = rows.findIndex(({ candidate }) => candidate === selected.value);

  const fold = (nodes: readonly TraceNode[]) => {
    const outermost = forks.findLast((fork) => nodes.includes(fork));
    if (outermost) adjust(routeTo(outermost));
    const closing = new Set(nodes);
    setOpened(new Set([...unfolded].filter((node) => !closing.has(node))));
  };
  const toggle = (node: TraceNode) =>
    unfolded.has(node) ? fold([node]) : setOpened(new Set([...unfolded, node]));
  const current = isNode(selected.value) ? selected.value : undefined;
  useKeys({
    ArrowRight: () => current && !unfolded.has(current) && toggle(current),
    ArrowLeft: () => fold(current && rows[at]?.unfolded ? [current] : forks.slice(0, 1)),
  });

  const anyOpen = unfolded.size > 0;
  const toggleAll = () => {
    if (anyOpen) fold(trace.nodes);
    else setOpened(new Set(trace.nodes));
    setRelisted(relisted + 1);
  };
  return (
    <section class="list" aria-label="Search tree">
      <div class="row outline heads">
        <span class="figure">node</span>
        <span class="branch">
          {matches.value ? (
            <output>{count(rows.length, "match", "matches")}</output>
          ) : (
            <button type="button" onClick={toggleAll}>
              {anyOpen ? "Show the winning path alone" : "Show all that was tried"}
            </button>
          )}
        </span>
        <span class="figure">cost</span>
        <span class="figure">reward</span>
        <span class="figure">mends</span>
        <span class="figure">breaks</span>
        <span class="note">what became of it</span>
      </div>
      <RoutedList
        key={JSON.stringify([relisted, filter.value])}
        label="Nodes and proposals"
        rows={rows}
        selected={at}
        routeOf={({ candidate }) => routeTo(candidate)}
        empty="Nothing in the search passes the filter."
      >
        {(row) => <Row row={row} toggle={toggle} />}
      </RoutedList>
    </section>
  );
}
