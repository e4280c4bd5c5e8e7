import { withoutStress } from "../phonology/stress.ts";
import { weightedOrder } from "../random.ts";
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
import { blameFor, chainOf, witnessesAmong } from "./placing.ts";
import { excessOf } from "./refit.ts";
import { cascadeDigest } from "./remove.ts";

/** How many laws go with a suspect at first, and the most that do in a later draw. */
const ENTANGLED = { first: 4, most: 7 };
/** Suspects are drawn in rounds. The first takes each with its closest ties, and later ones draw among the ties. */
const DRAWS = { rounds: 8, suspects: 12 };

interface Tie {
  readonly other: number;
  readonly tie: number;
}

/** The laws that were built on one, or that patch it. */
function entangledWith(law: number, context: MoveContext): Tie[] {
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
    .sort((a, b) => b.tie - a.tie);
}

/** The laws that handle the sounds of a recurring difference, in the words that show it. */
function lawsBehind(differences: readonly Difference[], context: MoveContext): number[] {
  const { from, to } = differences[0]!;
  const sounds = new Set([...from, ...to].map(withoutStress));
  const { derivation } = context.residual;
  const witnesses = witnessesAmong(differences, derivation);
  const wanting = new Set(differences.map(({ example }) => example));
  const votes = blameFor(witnesses, wanting, derivation);
  const chain = chainOf(witnesses, wanting, derivation);
  for (const law of chain ? [chain.taker, chain.spoiler] : []) votes.set(law, (votes.get(law) ?? 0) + 1);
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
    .slice(0, ENTANGLED.first + 1)
    .map(({ law }) => law);
}

/** Each law by its weight as a suspect, and each recurring difference by its name. */
function suspectsIn(context: MoveContext) {
  const suspicion = (law: number) =>
    Math.sqrt(doubtsAbout(law, context).length) +
    excessOf(law, context) / 3 +
    (2 * failuresOf(law, context).length) / (1 + context.residual.derivation.touchedBy(law).length);
  return [
    ...openLaws(context).map((law) => ({
      suspect: law,
      label: `retract ${lawText(law, context)}`,
      weight: suspicion(law),
    })),
    ...[...context.differences].map(([name, { length }]) => ({
      suspect: name,
      label: `retract the laws behind ${name}`,
      weight: length < 3 ? 0 : Math.sqrt(2 * length),
    })),
  ].filter(({ weight }) => weight > 1);
}

/** Sets of laws to take out together, the likeliest first. The cascade seeds the draws. */
function drawRetractions(context: MoveContext): { laws: number[]; label: string }[] {
  const suspects = suspectsIn(context);
  const seed = Number.parseInt(cascadeDigest(context), 36);
  const ties: Tie[][] = [];
  const behind = new Map<string, number[]>();
  const lawsOf = (suspect: number | string, round: number) => {
    if (typeof suspect === "string") {
      if (!behind.has(suspect)) behind.set(suspect, lawsBehind(context.differences.get(suspect)!, context));
      return behind.get(suspect)!;
    }
    ties[suspect] ??= entangledWith(suspect, context);
    const drawn =
      round === 0
        ? ties[suspect].slice(0, ENTANGLED.first)
        : weightedOrder(ties[suspect], ({ tie }) => tie * tie, seed + 97 * round + suspect).slice(
            0,
            1 + ((round * 3 + suspect) % ENTANGLED.most),
          );
    return [suspect, ...drawn.map(({ other }) => other)];
  };
  return Array.from({ length: DRAWS.rounds }, (_, round) =>
    weightedOrder(suspects, ({ weight }) => weight ** 3, seed + round)
      .slice(0, DRAWS.suspects)
      .map(({ suspect, label }) => ({ laws: lawsOf(suspect, round), label })),
  ).flat();
}

/** It is meant to cost: the search returns to it when nothing else pays, and explains its words afresh. */
export const retractLaws: LawMove<readonly number[]> = {
  name: "retract_laws",
  description:
    "Takes out a suspect law with those that were built on it, or the laws behind a recurring fault, so that their words can be explained afresh.",
  goals(context) {
    if (openLaws(context).length === 0) return [];
    const goals = new Map<string, Parameters<typeof revisionGoals>[0][number]>();
    for (const { laws, label } of drawRetractions(context)) {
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
    }
    return revisionGoals([...goals.values()]);
  },
  draft: (laws, { counterexample }) =>
    counterexample ? [] : [{ edits: laws.map((at) => ({ kind: "remove", at })), worth: 0 }],
};
