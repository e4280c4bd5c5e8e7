import type { Edit } from "../search/hypothesis.ts";
import type { LawMove, MoveContext } from "./context.ts";
import { sketchOf } from "./context.ts";
import { nameOf } from "./differences.ts";
import { lawText, likeness, openLaws, recordOf, revisionGoals, sharedWords } from "./law-record.ts";
import { inPlaceOf } from "./refit.ts";

type Detail = { readonly earlier: number; readonly later: number; readonly patch: boolean };

/** Whether a later law puts back, in some of an earlier law's words, what that one took away. */
function patches(later: number, earlier: number, context: MoveContext): boolean {
  const [second, first] = [recordOf(later, context), recordOf(earlier, context)];
  const undoes = [...second.kinds.values()].some(({ from, to }) => first.kinds.has(nameOf(to, from)));
  return undoes && sharedWords(later, earlier, context) >= 0.5;
}

export const mergeLaws: LawMove<Detail> = {
  name: "merge_laws",
  description:
    "Drafts one law in place of two that are alike, or of a law and the later one that undoes part of it.",
  goals(context) {
    const open = openLaws(context);
    const records = context.laws.map((_, law) => recordOf(law, context));
    const leaves = open.flatMap((later) => {
      const others = open.filter((law) => law < later);
      const goal = (earlier: number, promise: number, patch: boolean) => {
        const [first, second] = [lawText(earlier, context), lawText(later, context)];
        const label = patch ? `narrow ${first}, and drop ${second}` : `merge ${first} with ${second}`;
        const { derivation } = context.residual;
        const evidence = sketchOf(
          [...derivation.touchedBy(earlier), ...derivation.touchedBy(later)],
          context,
        );
        return { label, promise, evidence, detail: { earlier, later, patch } };
      };
      const alike = others
        .map((earlier) => ({ earlier, by: likeness(records[later]!, records[earlier]!) }))
        .filter(({ by }) => by > 0)
        .sort((a, b) => b.by - a.by || b.earlier - a.earlier);
      return [
        ...others
          .filter((earlier) => patches(later, earlier, context))
          .map((earlier) => goal(earlier, 3, true)),
        ...alike.slice(0, 2).map(({ earlier, by }) => goal(earlier, 0.8 + by / 2, false)),
      ];
    });
    return revisionGoals(leaves);
  },
  draft({ earlier, later, patch }, { counterexample, appendOnly }, context) {
    if (counterexample) return [];
    const changes = (patch ? [earlier] : [earlier, later]).flatMap((law) => recordOf(law, context).changes);
    const search = { positions: [...new Set([earlier, later - 1])], movable: !appendOnly, focus: [] };
    return inPlaceOf([earlier, later], changes, search, context).found.map(({ rule, at, worth }) => {
      if (at === earlier || at === later - 1) {
        const [kept, other] = at === earlier ? [earlier, later] : [later, earlier];
        return { edits: [{ kind: "merge", at: kept, others: [other], rule }], worth };
      }
      const before = at + Number(at > earlier) + Number(at >= later);
      const edits: Edit[] = [earlier, later].map((law) => ({ kind: "remove", at: law }));
      return { edits: [...edits, { kind: "insert", at: before, rule }], worth };
    });
  },
};
