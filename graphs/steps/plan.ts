import type { Plan } from "../../agents/contracts.ts";
import { branchesTo, type Goal, WHOLE_LIST } from "../../src/search/goal.ts";
import { bestNode, hypothesisAt, pathTo } from "../../src/search/tree.ts";
import { REBUILDING } from "../../src/tuning.ts";
import { Round } from "../round.ts";
import type { SearchContext } from "../search-context.ts";
import type { SearchState, SearchUpdate } from "../state.ts";
import { detoursLeft } from "./stop.ts";

const EVERYTHING: Goal = { id: WHOLE_LIST, level: "list", label: "all that differs", words: [], promise: 1 };

/** Sampling can never show that a node has nothing left, so it is given up after this many steps. */
const UNPLANNED_VISITS = 3;

function assign(round: Round, goals: SearchState["goals"], samples: number, strict = false): SearchUpdate {
  const jobs = goals
    .flatMap((goal) => round.team.coders.map((_, coder) => ({ ...goal, coder, samples, attempt: 0, strict })))
    .map((job, order) => ({ ...job, order }));
  return { goals, jobs, strict };
}

function announce(round: Round, node: number, agent: string, plan: Plan, chosen: readonly Goal[]) {
  const parts = plan.goals.filter(({ parent }) => chosen.some(({ id }) => id === parent));
  round.emit({
    type: "goals",
    node,
    agent,
    goals: branchesTo([...chosen, ...parts], plan.goals).map(
      ({ detail, move, evidence, detour, once, ...goal }) => goal,
    ),
    chosen: chosen.map((goal) => goal.id),
    open: plan.agenda.length,
  });
}

/** Gives the coders the undivided list at each selected node, as the paper does. */
export function leaveUnplanned(context: SearchContext, state: SearchState, samples: number): SearchUpdate {
  const round = new Round(context, state);
  const plan = { goals: [EVERYTHING], agenda: [EVERYTHING] };
  for (const node of state.selected) announce(round, node, "none", plan, plan.agenda);
  return assign(
    round,
    state.selected.map((node) => ({ node, goal: EVERYTHING })),
    samples,
  );
}

/** The attempts that bear on a node: its own, those that failed on the way to it, and every detour that failed. */
function attemptsAt(node: number, { nodes, attempts, team, strict }: SearchState) {
  const above = new Set(pathTo(nodes, node).map(({ id }) => id));
  return attempts.filter(
    (attempt) =>
      attempt.team === team &&
      (attempt.strict ?? false) === strict &&
      (attempt.node === node || (!attempt.paid && (attempt.detour || above.has(attempt.node)))),
  );
}

/** Has the planner decompose what is left at the selected node, and takes as many goals as fit in a step. */
export async function plan(context: SearchContext, state: SearchState): Promise<SearchUpdate> {
  const round = new Round(context, state);
  const node = state.selected[0]!;
  const strictly = state.attempts.filter(({ strict, team }) => strict && team === state.team);
  if (state.strict && strictly.length >= (round.effort.strictGoals ?? 0))
    return plan(context, { ...state, strict: false });
  const attempts = attemptsAt(node, state);
  if (context.settings.without.includes("goal-tree")) {
    const visits = attempts.filter((attempt) => attempt.node === node).length + 1;
    return {
      ...leaveUnplanned(context, state, round.effort.goalsPerStep),
      lastGoals: visits >= UNPLANNED_VISITS,
    };
  }

  const { planner } = round.team;
  const made = await round.ask(
    { agent: planner.name, role: "planner", node },
    hypothesisAt(context.task, state.nodes, node),
    (at) => planner.plan(at, attempts, { groups: state.groups, loans: state.loans }),
  );
  const direct = made?.agenda.filter(({ detour }) => !detour) ?? [];
  if (made && state.strict && direct.length === 0) return plan(context, { ...state, strict: false });
  // A detour from a node that can still be bettered would only be taken again from the better one.
  const detours = made?.agenda.filter(({ detour }) => detour) ?? [];
  const rebuilds = detours.filter(({ once }) => !once).slice(0, detoursLeft(round, state));
  // Evidence is sought for the answer alone, so it comes last.
  const checks = node === bestNode(state.nodes).id ? detours.filter(({ once }) => once) : [];
  const chosen =
    direct.length > 0
      ? direct.slice(0, round.effort.goalsPerStep)
      : rebuilds.length > 0
        ? rebuilds.slice(0, REBUILDING.perStep)
        : checks;
  if (made) announce(round, node, planner.name, made, chosen);
  return {
    ...assign(
      round,
      chosen.map((goal) => ({ node, goal })),
      context.settings.samples,
      state.strict,
    ),
    loans: [...(made?.loans ?? [])],
    lastGoals:
      made !== undefined &&
      !made.more &&
      !state.strict &&
      chosen.length === direct.length + rebuilds.length + checks.length,
  };
}
