import { blame } from "../derivation/trail.ts";
import { withoutStress } from "../phonology/stress.ts";
import { weightedOrder } from "../random.ts";
import { EFFORT } from "../tuning.ts";
import type { LawMove, MoveContext } from "./context.ts";
import type { Difference } from "./differences.ts";
import {
  doubtsAbout,
  failuresOf,
  lawText,
  likeness,
  openLaws,
  overlap,
  recordOf,
  revisionGoals,
  sharedWords,
} from "./law-record.ts";
import { witnessesAmong } from "./placing.ts";
import { excessOf } from "./refit.ts";
import { cascadeDigest } from "./remove.ts";

const MOST_ENTANGLED = 4;

/** The laws that were built on one, or that patch it. */
function entangledWith(law: number, context: MoveContext): number[] {
  const own = recordOf(law, context);
  return openLaws(context)
    .filter(
      (other) =>
        other !== law &&
        (overlap(own.sounds, recordOf(other, context).sounds) || likeness(own, recordOf(other, context)) > 1),
    )
    .map((other) => {
      const theirs = recordOf(other, context);
      return {
        other,
        tie:
          sharedWords(other, law, context) +
          Number(overlap(own.kinds, theirs.kinds)) +
          Number(overlap(own.sources, theirs.sources)) / 3 +
          likeness(own, theirs) / 8,
      };
    })
    .filter(({ tie }) => tie >= 0.3)
    .sort((a, b) => b.tie - a.tie)
    .slice(0, MOST_ENTANGLED)
    .map(({ other }) => other);
}

/** The laws that handle the sounds of a recurring difference, in the words that show it. */
function lawsBehind(differences: readonly Difference[], context: MoveContext): number[] {
  const { from, to } = differences[0]!;
  const sounds = new Set([...from, ...to].map(withoutStress));
  const { derivation } = context.residual;
  const witnesses = witnessesAmong(differences, derivation);
  const votes = blame(witnesses.map(({ trail }) => trail));
  return openLaws(context)
    .map((law) => {
      const { kinds, sounds: own } = recordOf(law, context);
      return {
        law,
        tie:
          (votes.get(law) ?? 0) + Number(kinds.has(differences[0]!.name)) + Number(overlap(sounds, own)) / 4,
      };
    })
    .filter(({ tie }) => tie >= 0.4)
    .sort((a, b) => b.tie - a.tie)
    .slice(0, MOST_ENTANGLED + 1)
    .map(({ law }) => law);
}

/** It is meant to cost: the search returns to it when nothing else pays, and explains its words afresh. */
export const retractLaws: LawMove<readonly number[]> = {
  name: "retract_laws",
  description:
    "Takes out a suspect law with those that were built on it, or the laws behind a recurring fault, so that their words can be explained afresh.",
  goals(context) {
    if (openLaws(context).length === 0) return [];
    const cascade = cascadeDigest(context);
    const suspicion = (law: number) =>
      Math.sqrt(doubtsAbout(law, context).length) +
      excessOf(law, context) / 3 +
      (2 * failuresOf(law, context).length) / (1 + context.residual.derivation.touchedBy(law).length);
    const suspects = [
      ...openLaws(context).map((law) => ({
        detail: law,
        label: `retract ${lawText(law, context)}`,
        weight: suspicion(law),
      })),
      ...[...context.differences].map(([name, { length }]) => ({
        detail: name,
        label: `retract the laws behind ${name}`,
        weight: length < 3 ? 0 : Math.sqrt(2 * length),
      })),
    ].filter(({ weight }) => weight > 1);
    const goals = new Map<string, Parameters<typeof revisionGoals>[0][number]>();
    for (const { detail, label } of weightedOrder(
      suspects,
      ({ weight }) => weight ** 3,
      Number.parseInt(cascade, 36),
    )) {
      const laws =
        typeof detail === "number"
          ? [detail, ...entangledWith(detail, context)]
          : lawsBehind(context.differences.get(detail)!, context);
      // One law alone is a matter for `refit_law`.
      if (laws.length < 2) continue;
      const id = `retract ${laws
        .map((law) => lawText(law, context))
        .sort()
        .join("; ")}`;
      if (!goals.has(id))
        goals.set(id, {
          id,
          label,
          detail: laws,
          evidence: "",
          detour: true,
          promise: 0.1 / (1 + goals.size),
        });
      if (goals.size === EFFORT.retractions) break;
    }
    return revisionGoals([...goals.values()]);
  },
  draft: (laws, { counterexample }) =>
    counterexample ? [] : [{ edits: laws.map((at) => ({ kind: "remove", at })), worth: 0 }],
};
