import { letteredForm } from "../../formats/reading.ts";
import { tally } from "../../grouping.ts";
import type { Json } from "../../json.ts";
import type { Goal } from "../../search/goal.ts";
import type { Hypothesis } from "../../search/hypothesis.ts";
import type { Move } from "../../search/move.ts";
import { ABSENT } from "./comparison/sounds.ts";
import type { Descent } from "./descent.ts";
import type { FamilyHypotheses } from "./hypotheses.ts";
import { beliefsIn, likeliestIn } from "./protoforms.ts";
import { subgroupsOf } from "./subgroups.ts";

type Shift = { readonly from: number; readonly to: number; readonly language: number };

/** Renamings that touch fewer places are left to `reconstruct_words`. */
const FEWEST_PLACES = 3;
const SHIFTS_AT_MOST = 60;
const ROUNDS = 3;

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
  return [...shifts.values()].sort((a, b) => b.places - a.places).slice(0, SHIFTS_AT_MOST);
}

export function familyMoves(family: FamilyHypotheses): Move[] {
  const { sets, table } = family;
  const isOpen = (column: number) => family.given(column) === undefined;
  const named = (sound: number) => letteredForm([sets.sounds.segments[sound]!], table.reading)[0] || "∅";
  const stateOf = (hypothesis: Hypothesis) => {
    const { ancestor, tree } = family.descentOf(hypothesis);
    return family.keyOf(ancestor.layer, tree);
  };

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
      const { ancestor, tree } = family.descentOf(hypothesis);
      const found = subgroupsOf(ancestor, table.tree);
      return JSON.stringify(found) === JSON.stringify(tree)
        ? []
        : [[{ kind: "revise", entries: { tree: found as Json } }]];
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
        descent = family.descent(likeliestIn(beliefsIn(descent, isOpen)), start.tree);
        if (descent.nats < best.nats) best = descent;
      }
      return family.revision(start.ancestor.layer, best.ancestor.layer);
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
      const {
        ancestor: { layer },
        tree,
      } = family.descentOf(hypothesis);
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
      const settled = family.descent(likeliestIn(beliefsIn(moved, mayFollow)), tree);
      return family.revision(layer, (settled.nats < moved.nats ? settled : moved).ancestor.layer);
    },
  };
  return family.isAnchored ? [regroup] : [regroup, reconstructWords, reviseSound];
}
