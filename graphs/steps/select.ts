import { setImmediate as yieldToEvents } from "node:timers/promises";
import { descend, descendAndBacktrack } from "../../src/search/policy.ts";
import type { StopReason } from "../../src/search/settings.ts";
import { bestNode, hypothesisAt } from "../../src/search/tree.ts";
import { Round } from "../round.ts";
import type { SearchContext } from "../search-context.ts";
import type { SearchState, SearchUpdate } from "../state.ts";

export interface Choice {
  readonly nodes: number[];
  readonly backtrack?: string;
}

/** How a strategy picks the nodes to extend, once a team has made its first step. */
export type Chooser = (round: Round, state: SearchState) => Choice | undefined;

/** A long search may spend this share of its steps without a new best, if that is more than its patience. */
const PATIENT_SHARE = 0.15;

export const chooseByPolicy: Chooser = ({ context, team, effort }, state) => {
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
  if (!selection) return undefined;
  const settled = bestNode(nodes).solved && !effort.doubtsSolutions;
  if (
    selection.backtrack &&
    (settled || state.stalled >= Math.max(effort.patience, (step - state.teamSince) * PATIENT_SHARE))
  )
    return undefined;
  return { nodes: [selection.node], backtrack: selection.backtrack };
};

/** The paper's contraction: the k best hypotheses go on. */
export const chooseBeams: Chooser = ({ context, effort }, { nodes, step, extended, stalled }) => {
  if (bestNode(nodes).solved || stalled > Math.max(effort.patience, 2)) return undefined;
  const pool = [...extended.map((id) => nodes[id]!), ...nodes.filter((node) => node.step === step)];
  const beams = pool.sort((a, b) => a.cost - b.cost).slice(0, context.settings.beams);
  return { nodes: beams.map((node) => node.id) };
};

function chooseForTeam(round: Round, state: SearchState, choose: Chooser): Choice | StopReason {
  const { context, team, effort } = round;
  const { task, settings } = context;
  const best = bestNode(state.nodes);
  const steps = state.step - state.teamSince;
  const later = state.team > 0;
  if (best.solved && effort.stopWhenSolved && !(later && steps === 0)) return "solved";
  const limit = team.exhausted?.()
    ? "token-limit"
    : (steps >= (settings.steps ?? effort.steps) || state.verified >= (settings.proposals ?? Infinity)) &&
      "step-limit";
  if (limit) return best.solved ? "solved" : limit;
  // A later team takes up the best so far or, where that leaves nothing to do, looks for a rival.
  if (steps === 0) return { nodes: [best.solved ? 0 : best.id] };
  const full = hypothesisAt(task, state.nodes, best.id).laws.length === settings.maxRules;
  return choose(round, state) ?? (best.solved ? "solved" : full ? "rule-limit" : "no-open-goals");
}

/** Picks the nodes of the next step. Picking none ends the invocation. */
export async function select(
  context: SearchContext,
  state: SearchState,
  choose: Chooser,
): Promise<SearchUpdate> {
  // Signals and timers are seen only between turns of the event loop.
  await yieldToEvents();
  const halt = context.signal?.aborted ? (context.halt?.() ?? "interrupted") : context.halt?.();
  if (halt) return { selected: [], stopReason: halt === "pause" ? null : halt };

  const round = new Round(context, state);
  const choice = chooseForTeam(round, state, choose);
  if (typeof choice === "string") {
    if (state.team === context.teams.length - 1) return { selected: [], stopReason: choice };
    const handover = { team: state.team + 1, teamSince: state.step, stalled: 0 };
    return { ...handover, ...(await select(context, { ...state, ...handover }, choose)) };
  }
  for (const node of choice.nodes) {
    if (choice.backtrack)
      round.emit({ type: "backtrack", from: state.extended[0]!, to: node, reason: choice.backtrack });
    round.emit({ type: "select", node });
  }
  return { selected: choice.nodes, backtracking: choice.backtrack !== undefined, stopReason: null };
}
