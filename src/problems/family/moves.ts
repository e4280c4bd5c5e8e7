import { letteredForm } from "../../formats/reading.ts";
import { tally } from "../../grouping.ts";
import type { Json } from "../../json.ts";
import type { Goal } from "../../search/goal.ts";
import type { Hypothesis } from "../../search/hypothesis.ts";
import type { Move } from "../../search/move.ts";
import { FAMILY } from "../../tuning.ts";
import { ABSENT } from "./comparison/sounds.ts";
import type { Descent } from "./descent.ts";
import type { FamilyHypotheses } from "./hypotheses.ts";
import { beliefsIn, likeliestIn } from "./protoforms.ts";
import { subgroupsOf } from "./subgroups.ts";

type Shift = { readonly from: number; readonly to: number; readonly language: number };

/** Renamings that touch fewer places are left to `reconstruct_words`. */
const FEWEST_PLACES = 3;

const ROUNDS = 3;
/** Past this many columns times pairs of daughters, the tree takes too long to build for each renaming. */
const REGROUPED_UP_TO = 50_000;

const goal = (label: string, promise: number, evidence: string, detail?: Json): Goal => ({
  id: label,
  level: "revision",
  label,
  words: [],
  promise,
  evidence,
  detail,
});

/** For each proto-sound and each other sound that continues it often, the language that shows this most. */
function shiftsIn({ ancestor: { sets, layer } }: Descent, family: FamilyHypotheses) {
  const shifts = new Map<string, Shift & { places: number }>();
  for (let language = 0; language < sets.daughters; language++) {
    const pairs = [...sets.layers[language]!].flatMap((to, column) =>
      to === ABSENT || to === layer[column] || family.given(column) !== undefined
        ? []
        : `${layer[column]} ${to}`,
    );
    for (const [key, places] of tally(pairs)) {
      const [from, to] = key.split(" ").map(Number) as [number, number];
      if (places >= FEWEST_PLACES && places > (shifts.get(key)?.places ?? 0))
        shifts.set(key, { from, to, language, places });
    }
  }
  return [...shifts.values()].sort((a, b) => b.places - a.places).slice(0, FAMILY.shifts);
}

export function familyMoves(family: FamilyHypotheses): Move[] {
  const { sets, table } = family;
  const isOpen = (column: number) => family.given(column) === undefined;
  const named = (sound: number) => letteredForm([sets.sounds.segments[sound]!], table.reading)[0] || "∅";
  const stateOf = (hypothesis: Hypothesis) => {
    const { ancestor, tree } = family.descentOf(hypothesis);
    return family.keyOf(ancestor.layer, tree);
  };

  const cheapest = (...descents: Descent[]) =>
    descents.reduce((best, other) => (other.nats < best.nats ? other : best));
  const regrouped = ({ ancestor }: Descent) =>
    family.descent(ancestor.layer, subgroupsOf(ancestor, table.tree));
  const reconstructed = (descent: Descent, among = isOpen) =>
    family.descent(likeliestIn(beliefsIn(descent, among)), descent.tree);

  const regroup: Move = {
    name: "regroup",
    description: "Builds the tree again from the changes that daughters share, given the protoforms.",
    goals(hypothesis) {
      const isFirst = JSON.stringify(hypothesis.lexicon.tree) === JSON.stringify(family.start.lexicon.tree);
      return sets.daughters > 2
        ? [goal("find the subgroups", isFirst ? sets.columns.length : 1, stateOf(hypothesis))]
        : [];
    },
    draft(hypothesis) {
      const start = family.descentOf(hypothesis);
      const found = regrouped(start);
      return family.revision(start, family.isAnchored ? found : cheapest(found, reconstructed(found)));
    },
  };

  const reconstructWords: Move = {
    name: "reconstruct_words",
    description: "Gives each set its likeliest protoform, under the changes on each branch.",
    goals: (hypothesis) => [
      goal("reconstruct each word again", sets.columns.length / 2, stateOf(hypothesis)),
    ],
    draft(hypothesis) {
      const start = family.descentOf(hypothesis);
      let best = start;
      for (let round = 0, descent = start; round < ROUNDS; round++) {
        descent = reconstructed(descent);
        best = cheapest(best, descent);
      }
      return family.revision(start, best);
    },
  };

  const reviseSound: Move = {
    name: "revise_sound",
    description:
      "Gives a whole correspondence set another proto-sound, which renames, splits or merges phonemes.",
    goals: (hypothesis) =>
      shiftsIn(family.descentOf(hypothesis), family).map(({ places, ...shift }) =>
        goal(
          `reconstruct *${named(shift.to)} for *${named(shift.from)}`,
          places,
          JSON.stringify(hypothesis.lexicon.tree),
          shift,
        ),
      ),
    draft(hypothesis, request) {
      const { from, to, language } = request.goal.detail as Shift;
      const start = family.descentOf(hypothesis);
      const {
        ancestor: { layer },
        tree,
      } = start;
      const shows = (column: number) => {
        const own = sets.layers[language]![column];
        return own === to || (own === ABSENT && sets.attested[column]!.includes(to));
      };
      const isMoved = (column: number) => layer[column] === from && isOpen(column) && shows(column);
      const moved = family.descent(
        layer.map((sound, column) => (isMoved(column) ? to : sound)),
        tree,
      );
      // Words that lack the witness follow if the new changes favour that.
      const mayFollow = (column: number) =>
        (layer[column] === from || layer[column] === to) && isOpen(column) && !isMoved(column);
      const settled = cheapest(moved, reconstructed(moved, mayFollow));
      // What was an innovation of some daughters is now one of the others, which the tree may not yet group.
      const mayRegroup =
        (sets.columns.length * sets.daughters * (sets.daughters - 1)) / 2 <= REGROUPED_UP_TO &&
        settled.nats > start.nats;
      return family.revision(start, mayRegroup ? cheapest(settled, regrouped(settled)) : settled);
    },
  };
  return family.isAnchored ? [regroup] : [regroup, reconstructWords, reviseSound];
}
