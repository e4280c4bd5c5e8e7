import type { StopReason } from "../../src/search/settings.ts";
import { bestNode, hypothesisAt } from "../../src/search/tree.ts";
import type { Round } from "../round.ts";
import type { SearchState } from "../state.ts";

/** The nodes that a strategy would extend next, and its reason if that leaves a branch. */
export interface Choice {
  readonly nodes: number[];
  readonly backtrack?: string;
}

/** A long search may spend this share of its steps without a new best, if that is more than its patience. */
const PATIENT_SHARE = 0.15;

/** These end the run. Any other reason ends a team's turn, and the run only if no team is left. */
export const endsRun = (reason: StopReason) => reason === "interrupted" || reason === "time-limit";

/** How many more detours the search may try before it finds a new best. */
export function detoursLeft({ context, effort }: Round, { attempts, nodes }: SearchState): number {
  if (context.settings.steps !== undefined || effort.detours === undefined) return Infinity;
  const best = bestNode(nodes).id;
  const { most, perLaw } = effort.detours;
  const tried = attempts.filter(({ detour }) => detour);
  const patience = perLaw * hypothesisAt(context.task, nodes, best).laws.length;
  return Math.max(
    0,
    Math.min(most - tried.length, patience - tried.filter(({ node }) => node >= best).length),
  );
}

/** Why the search should stop and not take the step that was chosen, if it should. Nothing else decides that. */
export function stopReason(round: Round, state: SearchState, choice?: Choice): StopReason | undefined {
  const { context, team, effort } = round;
  const { task, settings, signal, clock, stopAt } = context;
  if (signal?.aborted) return signal.reason === clock?.reason ? "time-limit" : "interrupted";
  if (stopAt && state.step >= stopAt.step) return stopAt.reason;

  const best = bestNode(state.nodes);
  const unlessSolved = (reason: StopReason) => (best.solved ? "solved" : reason);
  const steps = state.step - state.teamSince;
  // A later team gets one step to look for a rival of a solution.
  if (best.solved && effort.stopWhenSolved && (state.team === 0 || steps > 0)) return "solved";
  if (team.exhausted?.()) return unlessSolved("token-limit");
  const mostSteps = Math.min(settings.steps ?? effort.steps, team.mostSteps ?? Infinity);
  if (steps >= mostSteps || state.verified >= (settings.proposals ?? Infinity))
    return unlessSolved("step-limit");
  if (steps === 0) return undefined;

  const hypothesis = hypothesisAt(task, state.nodes, best.id);
  const patience = Math.max(effort.patience, steps * PATIENT_SHARE);
  const fruitless =
    settings.strategy === "beam"
      ? best.solved || state.stalled > Math.max(effort.patience, 2)
      : choice?.backtrack && ((best.solved && !effort.doubtsSolutions) || state.stalled >= patience);
  if (choice && !fruitless) return undefined;
  const detours = state.attempts.filter(({ detour, team }) => detour && team === state.team).length;
  if (detours > 0 && detours >= (effort.detours?.most ?? Infinity)) return unlessSolved("step-limit");
  return unlessSolved(hypothesis.laws.length === settings.maxRules ? "rule-limit" : "no-open-goals");
}
