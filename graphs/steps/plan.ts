import type { Plan } from "../../agents/contracts.ts";
import { branchesTo, type Goal, WHOLE_LIST } from "../../src/search/goal.ts";
import type { Attempt } from "../../src/search/tree.ts";
import { bestNode, hypothesisAt, pathTo } from "../../src/search/tree.ts";
import { Round } from "../round.ts";
import type { SearchContext } from "../search-context.ts";
import type { SearchState, SearchUpdate } from "../state.ts";

const EVERYTHING: Goal = { id: WHOLE_LIST, level: "list", label: "all that differs", words: [], promise: 1 };

/** Sampling can never show that a node has nothing left, so it is given up after this many steps. */
const UNPLANNED_VISITS = 3;

/** On a detour, a goal that failed is tried again only if it promises this much more. */
const FRESH = 2;

function assign(round: Round, goals: SearchState["goals"], samples: number): SearchUpdate {
  const jobs = goals
    .flatMap((goal) => round.team.coders.map((_, coder) => ({ ...goal, coder, samples, attempt: 0 })))
    .map((job, order) => ({ ...job, order }));
  return { goals, jobs };
}

function announce(round: Round, node: number, agent: string, plan: Plan, chosen: readonly Goal[]) {
  const waiting = plan.agenda.filter(({ waitsOn }) =>
    waitsOn?.some((id) => chosen.some((goal) => goal.id === id)),
  );
  round.emit({
    type: "goals",
    node,
    agent,
    goals: branchesTo([...chosen, ...waiting], plan.goals).map(
      ({ detail, move, evidence, detour, ...goal }) => goal,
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

/** The first goals of an agenda, but for those that wait on one of the others. */
function ready(agenda: readonly Goal[], count: number): Goal[] {
  const ahead = new Set<string>();
  const chosen: Goal[] = [];
  for (const goal of agenda) {
    if (!goal.waitsOn?.some((id) => ahead.has(id)) && chosen.push(goal) === count) break;
    ahead.add(goal.id);
  }
  return chosen;
}

/** Has the planner decompose what is left at the selected node, and takes as many goals as fit in a step. */
export async function plan(context: SearchContext, state: SearchState): Promise<SearchUpdate> {
  const round = new Round(context, state);
  const node = state.selected[0]!;
  const above = new Set(pathTo(state.nodes, node).map(({ id }) => id));
  const isOld = (attempt: Attempt) =>
    state.nodes[node]!.cost < (1 - (round.effort.forgetsAfter ?? 1)) * state.nodes[attempt.node]!.cost;
  const attempts = state.attempts
    .filter(
      (attempt) =>
        attempt.team === state.team && (attempt.node === node || (!attempt.paid && above.has(attempt.node))),
    )
    .map((attempt) => (isOld(attempt) ? { ...attempt, evidence: "" } : attempt));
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
    (at) => planner.plan(at, attempts),
  );
  const isBest = node === bestNode(state.nodes).id;
  const mayDetour = isBest && !context.settings.without.includes("backtracking");
  const promised = new Map(attempts.map(({ goal, promise = 0 }) => [goal, promise]));
  const isStale = ({ id, promise }: Goal) =>
    !isBest && round.effort.focusesDetours && promise <= FRESH * (promised.get(id) ?? 0);
  const agenda = made?.agenda.filter((goal) => (mayDetour || !goal.detour) && !isStale(goal)) ?? [];
  // A detour from a node that can still be bettered would only be taken again from the better one.
  const direct = agenda.filter(({ detour }) => !detour);
  const chosen = direct.length > 0 ? ready(direct, round.effort.goalsPerStep) : agenda.slice(0, 1);
  if (made) announce(round, node, planner.name, made, chosen);
  return {
    ...assign(
      round,
      chosen.map((goal) => ({ node, goal })),
      context.settings.samples,
    ),
    lastGoals:
      made !== undefined && chosen.length === (direct.length > 0 && !mayDetour ? direct : agenda).length,
  };
}
