import type { Edit } from "../search/hypothesis.ts";
import type { LawMove } from "./context.ts";
import { sketchOf, without } from "./context.ts";
import { doubtsAbout, failuresOf, lawText, openLaws, revisionGoals } from "./law-record.ts";
import { bestPosition } from "./weighing.ts";

/** The edit that puts a law at a position which is counted in the cascade without it. */
export const moveEdit = (law: number, at: number): Edit => ({
  kind: "move",
  at: law,
  to: at > law ? at + 1 : at,
});

export const reorderLaw: LawMove<number> = {
  name: "reorder_law",
  description: "Tries one law at every position of the cascade, and moves it to the best.",
  goals: (context) =>
    revisionGoals(
      openLaws(context).flatMap((law) => {
        const words = [...new Set([...doubtsAbout(law, context), ...failuresOf(law, context)])];
        if (words.length === 0 || context.laws.length < 2) return [];
        const label = `move ${lawText(law, context)}`;
        return {
          label,
          words,
          evidence: sketchOf(words, context),
          promise: 1 + 0.3 * doubtsAbout(law, context).length,
          detail: law,
        };
      }),
    ),
  draft(law, { counterexample, appendOnly }, context) {
    if (counterexample || appendOnly) return [];
    const { rule } = context.laws[law]!;
    const { rest } = without([law], context);
    const at = bestPosition(rest, rule, law, context.bare);
    if (at === law) return [];
    return [
      {
        edits: [moveEdit(law, at)],
        worth: context.residual.bits - rest.under(rest.derivation.rules.toSpliced(at, 0, rule)).bits,
      },
    ];
  },
};
