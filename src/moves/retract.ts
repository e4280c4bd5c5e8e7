import { weightedOrder } from "../random.ts";
import { EFFORT } from "../tuning.ts";
import type { LawMove, MoveContext } from "./context.ts";
import {
  doubtsAbout,
  failuresOf,
  lawText,
  openLaws,
  overlap,
  recordOf,
  revisionGoals,
  sharedWords,
} from "./law-record.ts";
import { excessOf } from "./refit.ts";
import { cascadeDigest } from "./remove.ts";

const MOST_ENTANGLED = 4;

/** The laws that were built on one, or that patch it. */
function entangledWith(law: number, context: MoveContext): number[] {
  const own = recordOf(law, context);
  return openLaws(context)
    .filter((other) => other !== law && overlap(own.sounds, recordOf(other, context).sounds))
    .map((other) => {
      const theirs = recordOf(other, context);
      return {
        other,
        tie:
          sharedWords(other, law, context) +
          Number(overlap(own.kinds, theirs.kinds)) +
          Number(overlap(own.sources, theirs.sources)) / 3,
      };
    })
    .filter(({ tie }) => tie >= 0.4)
    .sort((a, b) => b.tie - a.tie)
    .slice(0, MOST_ENTANGLED)
    .map(({ other }) => other);
}

/** It is meant to cost: the search returns to it when nothing else pays, and explains its words afresh. */
export const retractLaws: LawMove<number> = {
  name: "retract_laws",
  description:
    "Takes out a suspect law with those that were built on it, so that their words can be explained afresh.",
  goals(context) {
    const cascade = cascadeDigest(context);
    const suspicion = (law: number) =>
      Math.sqrt(doubtsAbout(law, context).length) +
      excessOf(law, context) / 3 +
      (2 * failuresOf(law, context).length) / (1 + context.residual.derivation.touchedBy(law).length);
    const suspects = openLaws(context)
      .map((law) => ({ law, weight: suspicion(law) }))
      .filter(({ weight }) => weight > 1);
    const chosen = weightedOrder(suspects, ({ weight }) => weight ** 2, Number.parseInt(cascade, 36)).slice(
      0,
      EFFORT.retractions,
    );
    return revisionGoals(
      chosen.map(({ law }, rank) => ({
        label: `retract ${lawText(law, context)}`,
        evidence: cascade,
        detour: true,
        promise: 0.1 / (1 + rank),
        detail: law,
      })),
    );
  },
  draft: (law, { counterexample }, context) =>
    counterexample
      ? []
      : [{ edits: [law, ...entangledWith(law, context)].map((at) => ({ kind: "remove", at })), worth: 0 }],
};
