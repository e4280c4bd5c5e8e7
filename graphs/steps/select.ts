import { platform } from "#platform";
import { descend, descendAndBacktrack } from "../../src/search/policy.ts";
import { bestNode } from "../../src/search/tree.ts";
import { Round } from "../round.ts";
import type { SearchContext } from "../search-context.ts";
import type { SearchState, SearchUpdate } from "../state.ts";
import { type Choice, endsRun, stopReason } from "./stop.ts";

/** How a strategy picks the nodes to extend, once a team has made its first step. */
export type Chooser = (round: Round, state: SearchState) => Choice | undefined;

export const chooseByPolicy: Chooser = ({ context, team }, state) => {
  const { nodes, step } = state;
  const policy = context.settings.without.includes("backtracking")
    ? descend
    : (team.policy ?? context.task.policy ?? descendAndBacktrack);
  const selection = policy({
    nodes,
    current: nodes[state.extended[0]!]!,
    fresh: nodes.filter((node) => node.step === step),
    spent: new Set(state.spent.filter((entry) => entry.team === state.team).map((entry) => entry.node)),
  });
  return selection && { nodes: [selection.node], backtrack: selection.backtrack };
};

/** The paper's contraction: the k best hypotheses go on. */
export const chooseBeams: Chooser = ({ context }, { nodes, step, extended }) => {
  const pool = [...extended.map((id) => nodes[id]!), ...nodes.filter((node) => node.step === step)];
  const beams = pool.sort((a, b) => a.cost - b.cost).slice(0, context.settings.beams);
  return { nodes: beams.map((node) => node.id) };
};

/** A team starts from the best so far or, where that leaves it nothing to do, looks for a rival. */
function firstChoice({ effort }: Round, { nodes }: SearchState): Choice {
  const best = bestNode(nodes);
  return { nodes: [best.solved && !effort.doubtsSolutions ? 0 : best.id] };
}

/** Picks the nodes of the next step. Picking none ends the search. */
export async function select(
  context: SearchContext,
  state: SearchState,
  choose: Chooser,
): Promise<SearchUpdate> {
  await context.betweenSteps?.(state);
  // Signals and timers are seen only between turns of the event loop.
  await platform.yieldToEvents();

  const round = new Round(context, state);
  const choice = state.step === state.teamSince ? firstChoice(round, state) : choose(round, state);
  const reason = stopReason(round, state, choice);
  if (reason) {
    if (endsRun(reason) || state.team === context.teams.length - 1)
      return { selected: [], stopReason: reason };
    const handover = { team: state.team + 1, teamSince: state.step, stalled: 0 };
    return { ...handover, ...(await select(context, { ...state, ...handover }, choose)) };
  }
  const { nodes, backtrack } = choice!;
  for (const node of nodes) {
    if (backtrack) round.emit({ type: "backtrack", from: state.extended[0]!, to: node, reason: backtrack });
    round.emit({ type: "select", node });
  }
  const opening = state.step === state.teamSince && { strict: (round.effort.strictGoals ?? 0) > 0 };
  return { ...opening, selected: nodes, backtracking: backtrack !== undefined, stopReason: null };
}
