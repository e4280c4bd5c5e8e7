import { WHOLE_LIST } from "../../src/search/goal.ts";
import { bestNode, cheaper, evidenceOf, meritOf, type SearchNode } from "../../src/search/tree.ts";
import { STACKING } from "../../src/tuning.ts";
import { Round } from "../round.ts";
import type { SearchContext } from "../search-context.ts";
import type { SearchState, SearchUpdate } from "../state.ts";
import { groupsJudged } from "./groups.ts";
import { Growth, type Scored } from "./growth.ts";
import { stack } from "./stack.ts";

const STEP_OVER = { selected: [], goals: [], jobs: [], proposals: [] };

/** Adds the step's survivors to the tree: all that pay, and for a goal that did not, its nearest miss. */
export function record(context: SearchContext, state: SearchState): SearchUpdate {
  // Agents may have been cut short, so a continued run takes this step again.
  if (context.signal?.aborted) return STEP_OVER;
  const round = new Round(context, state);
  const isDetour = state.goals.some(({ goal }) => goal.detour);
  const growth = new Growth(round, state.nodes, isDetour);
  const planned = context.settings.strategy === "tree";
  const gain = ({ node, verdict }: Scored) => state.nodes[node]!.cost - verdict.cost;
  const merit = (proposal: Scored) =>
    meritOf(gain(proposal), (planned && !isDetour && proposal.verdict.paid) || 0);
  const pays = ({ node, verdict }: Scored) => cheaper(verdict, state.nodes[node]!);

  const scored: Scored[] = [];
  for (const { verdict, ...proposal } of state.proposals) {
    if ("failure" in verdict)
      round.emit({ type: "verdict", proposal: proposal.id, outcome: "failed", reason: verdict.failure });
    else scored.push({ ...proposal, verdict });
  }
  scored.sort((a, b) => a.verdict.cost - b.verdict.cost);

  const fresh = scored.filter((proposal) => !growth.twinOf(proposal.verdict));
  const [first, ...others] = fresh.filter(pays).sort((a, b) => (planned ? merit(b) - merit(a) : 0));
  const isEvidence = new Set(state.goals.flatMap(({ goal }) => (goal.once ? goal.id : [])));
  const served = new Set<string>();
  let top: SearchNode | undefined;
  let stacked = { verified: 0, taken: new Set<Scored>() };
  if (first) {
    top = growth.keep(first);
    served.add(first.goal);
  }
  if (first && top && planned && round.effort.stacking) {
    const seen = new Set([first.goal]);
    const isWinner = ({ goal }: Scored) => goal === WHOLE_LIST || (!seen.has(goal) && seen.add(goal));
    const winners = others.filter(
      (other) =>
        merit(other) >= STACKING.least * merit(first) && !isEvidence.has(other.goal) && isWinner(other),
    );
    stacked = stack(round, growth, top, winners);
  }
  for (const proposal of scored) {
    if (proposal === first) continue;
    const twin = growth.twinOf(proposal.verdict);
    if (isEvidence.has(proposal.goal) && !served.has(proposal.goal)) growth.keep(proposal);
    else if (twin) growth.drop(proposal, "duplicate", `gives the same forms as node ${twin.id}`);
    else if (stacked.taken.has(proposal)) growth.drop(proposal, "duplicate", `taken as ${proposal.id}+`);
    else if (pays(proposal) || (planned && !served.has(proposal.goal))) growth.keep(proposal);
    else growth.drop(proposal, "no-gain", `raises the cost by ${(-gain(proposal)).toFixed(2)}`);
    if (!twin) served.add(proposal.goal);
  }

  const { team, selected } = state;
  const paid = new Set(fresh.filter(pays).map((proposal) => proposal.goal));
  const improved = bestNode(growth.nodes).id >= state.nodes.length;
  const stalling = !planned || state.backtracking || state.stalled > 0;
  return {
    ...STEP_OVER,
    step: round.step,
    nodes: growth.nodes.slice(state.nodes.length),
    attempts: state.goals.map(({ node, goal }) => ({
      team,
      node,
      goal: goal.id,
      evidence: evidenceOf(goal),
      ...(goal.detour && { detour: true }),
      ...(state.strict && { strict: true }),
      paid: paid.has(goal.id) && !goal.once,
    })),
    spent: state.lastGoals ? selected.map((node) => ({ team, node })) : [],
    verified: state.verified + state.proposals.length + stacked.verified,
    groups: groupsJudged(context, state),
    extended: selected,
    stalled: stalling && !improved ? state.stalled + 1 : 0,
  };
}
