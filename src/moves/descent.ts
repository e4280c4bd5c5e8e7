import { type Analysis, priceOf } from "../objective/analysis.ts";
import type { Goal } from "../search/goal.ts";
import { applyEdits, rebase } from "../search/hypothesis.ts";
import type { Work } from "../search/move.ts";
import { cheaper, meritOf } from "../search/tree.ts";
import { DRAFTING, STACKING } from "../tuning.ts";
import { AUTHOR, type Drafted, type LawMove, type MoveContext, once } from "./context.ts";
import { insertLaw } from "./insert.ts";
import { mergeLaws } from "./merge.ts";
import { refitLaw } from "./refit.ts";

/** The moves that draft one edit. The first is that for new laws. */
export const SIMPLE_MOVES = [insertLaw, refitLaw, mergeLaws] as readonly LawMove<never>[];

/** While laws are to be strict, one with many exceptions waits. Taken early, it would hide the true ones. */
export const draftsFor = (move: LawMove<never>, goal: Goal, analysis: Analysis, context: MoveContext) =>
  move
    .draft(goal.detail as never, analysis, context)
    .filter(({ precision = 1 }) => !context.strict || precision >= DRAFTING.strict.precision);

/** How many goals a search drafts strict laws for, before it takes all that pay. */
export const strictGoalsFor = ({ derivation }: Analysis): number =>
  Math.ceil(DRAFTING.strictGoals / (derivation.inputs.join("").length + 1));

export interface DescentOptions {
  /** An analysis that no simple move improves. Goals that stand as they do there are not tried. */
  readonly settled?: Analysis;
  readonly admits?: (draft: Drafted) => boolean;
  /** The most goals to try. */
  readonly budget?: number;
}

const keyOf = ({ id, evidence }: Goal) => `${id}\n${evidence}`;

const goalKeys = once(
  (analysis: Analysis, { writer }: MoveContext) =>
    new Set(SIMPLE_MOVES.flatMap((move) => move.goals(analysis, writer)).map(keyOf)),
);

/** Takes the drafts one on top of another, as long as each keeps most of its worth. Gives those that it took. */
function stacked(
  base: Analysis,
  drafts: readonly Drafted[],
  maxRules = Infinity,
): { analysis: Analysis; taken: Drafted[] } {
  const merits = new Map(
    drafts.map((draft) => {
      const { laws } = applyEdits({ laws: base.laws, lexicon: {} }, draft.edits, AUTHOR);
      return [draft, meritOf(draft.worth, priceOf(laws, base.tariff) - base.price)];
    }),
  );
  const merit = (draft: Drafted) => merits.get(draft)!;
  const ranked = drafts.toSorted((a, b) => merit(b) - merit(a));
  let analysis = base;
  const taken = ranked.filter((draft) => {
    const edits = merit(draft) >= STACKING.least * merit(ranked[0]!) && rebase(draft.edits, base, analysis);
    const next = edits && analysis.edited(edits, AUTHOR);
    if (!next || next.laws.length > maxRules || analysis.cost - next.cost < STACKING.kept * draft.worth)
      return false;
    analysis = next;
    return true;
  });
  return { analysis, taken };
}

/**
 * Makes simple edits until none pays, as the graph does with its steps. From a settled analysis new laws come first,
 * since most other goals are open only because a law is missing.
 */
export function* descent(
  start: Analysis,
  context: MoveContext,
  { settled, admits = () => true, budget = Infinity }: DescentOptions = {},
): Work<Analysis> {
  const { writer, random } = context;
  const known = settled && goalKeys(settled, context);
  const tried = new Set<string>();
  const failures = new Map<string, number>();
  let [analysis, left] = [start, budget];
  let fitted = new Set<string>();

  const openGoals = (moves: readonly LawMove<never>[]) =>
    moves
      .flatMap((move) =>
        move.goals(analysis, writer).flatMap((goal) => (goal.detail ? { move, goal, key: keyOf(goal) } : [])),
      )
      .filter(
        ({ goal, key }) => !known?.has(key) && !tried.has(key) && !(fitted.has(goal.id) && tried.add(key)),
      )
      .map((open) => ({
        ...open,
        rank: open.goal.promise * DRAFTING.afterFailure ** (failures.get(open.goal.id) ?? 0) * (2 + random()),
      }))
      .sort((a, b) => b.rank - a.rank);

  while (left > 0) {
    const paying = new Map<Drafted, string>();
    for (const moves of settled ? [SIMPLE_MOVES.slice(0, 1), SIMPLE_MOVES.slice(1)] : [SIMPLE_MOVES]) {
      if (paying.size > 0) break;
      for (const [nth, { move, goal, key }] of openGoals(moves).entries()) {
        if (left <= 0 || (nth >= DRAFTING.batch && paying.size > 0)) break;
        left--;
        tried.add(key);
        const draft = draftsFor(move, goal, analysis, context).find(admits);
        if (draft && cheaper({ cost: -draft.worth }, { cost: 0 })) paying.set(draft, key);
        else failures.set(goal.id, (failures.get(goal.id) ?? 0) + 1);
        yield;
      }
      if (moves.includes(refitLaw as LawMove<never>)) fitted = new Set();
    }
    if (paying.size === 0) break;
    const next = stacked(analysis, [...paying.keys()], context.maxRules);
    for (const [draft, key] of paying) if (!next.taken.includes(draft)) tried.delete(key);
    // A law that has just been fitted need not be fitted again at once.
    for (const edit of next.taken.flatMap(({ edits }) => edits))
      if ("rule" in edit) fitted.add(`refit ${writer.print(edit.rule)}`);
    if (next.analysis === analysis) break;
    analysis = next.analysis;
  }
  return analysis;
}

/** A whole first search: the strict laws, and then all that pay. */
export function* firstDescent(start: Analysis, context: MoveContext): Work<Analysis> {
  const strict = yield* descent(start, { ...context, strict: true }, { budget: strictGoalsFor(start) });
  return yield* descent(strict, { ...context, strict: false });
}
