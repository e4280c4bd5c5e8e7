import { type Detail, LEAST_RULE } from "./goals.ts";
import type { Theory } from "./hidden-forms.ts";
import type { TheoryEditor } from "./theory-editor.ts";

/** How many processes are tried after laws are taken away or the affixes cut anew, and then for a second rule. */
const TRIED = { first: 3, second: 3 };
/** How many bits a first rule may leave to a second to win back. */
const SLACK = 35;
const NEAR_MISSES = 3;

/** Grows a theory by the processes that promise more there than at `base`, and enough to get below `ceiling`. */
function regrown(
  theory: Theory,
  base: Theory,
  ceiling: number,
  count: number,
  editor: TheoryEditor,
): Theory[] {
  const before = new Map(editor.survey(base).opportunities.map(({ id, saving }) => [id, saving]));
  const cheapestRule = editor.scorer.rulePrice * LEAST_RULE;
  return editor
    .survey(theory)
    .opportunities.filter(
      ({ id, saving }) => saving > (before.get(id) ?? 0) + 1 && theory.cost - saving + cheapestRule < ceiling,
    )
    .slice(0, count)
    .flatMap((opportunity) => editor.grow(theory, opportunity, false, base));
}

function firstTries(detail: Detail, base: Theory, editor: TheoryEditor, appendOnly: boolean): Theory[] {
  if (detail.kind === "grow") {
    const opportunity = editor.survey(base).opportunities.find(({ id }) => id === detail.opportunity);
    return opportunity ? editor.grow(base, opportunity, appendOnly) : [];
  }
  const recut = detail.kind === "recut";
  if (appendOnly) return recut ? [editor.theory(base.rules, detail.entries)] : [];
  const kept = base.rules.filter((_, at) => recut || !detail.laws.includes(at));
  const detour = editor.theory(kept, recut ? detail.entries : base.entries);
  return [
    editor.settle(detour),
    ...(!recut && detail.laws.length === 1 ? [editor.move(base, detail.laws[0]!)] : []),
    ...regrown(detour, base, base.cost + SLACK, TRIED.first, editor),
  ];
}

/**
 * The theories that one goal leads to. Where none pays, its near misses get one more rule, since a row with two
 * faults is no nearer to being explained until both are mended.
 */
export function theoriesFor(
  detail: Detail,
  base: Theory,
  editor: TheoryEditor,
  appendOnly: boolean,
): Theory[] {
  const tries = editor.distinct(firstTries(detail, base, editor, appendOnly)).sort((a, b) => a.cost - b.cost);
  if (appendOnly || tries.some(({ cost }) => cost < base.cost - 1e-7)) return tries;
  const isNew = ({ rules }: Theory) => rules.some((rule) => !base.rules.includes(rule));
  const misses = tries
    .filter((theory) => isNew(theory) && theory.cost < base.cost + SLACK)
    .slice(0, NEAR_MISSES);
  return [...tries, ...misses.flatMap((miss) => regrown(miss, base, base.cost, TRIED.second, editor))];
}
