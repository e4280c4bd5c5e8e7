import type { Analysis } from "../objective/analysis.ts";
import { isBorrowing, soundLawsIn } from "../objective/layers.ts";
import type { Goal } from "../search/goal.ts";
import type { Law } from "../search/hypothesis.ts";
import { CHAINS } from "../tuning.ts";
import type { CompoundMove } from "./context.ts";
import { firstDescent } from "./descent.ts";
import { withParent } from "./refit.ts";

const RESTARTS: Goal = {
  id: "chains",
  level: "revision",
  label: "search again from the start",
  words: [],
  promise: 0,
};

export const isChain = (goal: string): boolean => /^chain \d+$/u.test(goal);

/**
 * Searches that owe nothing to the first, each without a share of the words. A law on which they agree is no accident
 * of the search or of a few words. `start` are the laws that the first began from.
 */
export const restart = (start: readonly Law[], count: number): CompoundMove<null> => ({
  name: "restart",
  description: "Searches again from the start, on a sample of the words.",
  goals: (analysis: Analysis) =>
    withParent(
      RESTARTS,
      Array.from(
        { length: soundLawsIn(analysis.laws).some((law) => !start.includes(law)) ? count : 0 },
        (_, nth) => ({
          id: `chain ${nth + 1}`,
          parent: RESTARTS.id,
          level: "revision",
          label: `chain ${nth + 1}`,
          words: [],
          evidence: "",
          promise: 1,
          detour: true,
          once: true,
        }),
      ),
    ),
  *draft(_, analysis, context) {
    const share = Math.min(CHAINS.share, CHAINS.segments / analysis.derivation.inputs.join("").length);
    const sample = analysis
      .under([...start, ...analysis.laws.filter(isBorrowing)])
      .among(() => context.random() < share);
    const { laws } = yield* firstDescent(sample, context);
    return analysis.under(laws);
  },
});
