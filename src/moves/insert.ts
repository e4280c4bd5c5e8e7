import { spanBefore } from "../derivation/trail.ts";
import { withCondition } from "../learning/environment.ts";
import type { Edit } from "../search/hypothesis.ts";
import { DRAFTING } from "../tuning.ts";
import type { LawSearch, PlacedLaw } from "./best-laws.ts";
import { bestLaws, LEAST_ODDS } from "./best-laws.ts";
import type { Drafted, LawMove, MoveContext } from "./context.ts";
import type { Approach } from "./fit.ts";
import { approachesTo } from "./fit.ts";
import { joinings } from "./joining.ts";
import type { Witness } from "./placing.ts";
import { chainOf, positionsFor, witnessesAmong } from "./placing.ts";
import { removals } from "./remove.ts";
import type { SoundDetail } from "./sound-goals.ts";
import { BROAD_PLACES, isAt, soundGoals, testFor } from "./sound-goals.ts";

/** The operations that the witnesses call for before a law, where their sounds may not yet be what they are now. */
function approachesBefore(law: number, witnesses: readonly Witness[], context: MoveContext): Approach[] {
  const changes = witnesses.flatMap(({ difference, trail }) => {
    const span = spanBefore(law, trail, difference);
    const from = context.catalogue.inventory.decode(context.shown(span.word.slice(span.start, span.end)));
    return from.length > 2 || from.join() === difference.to.join()
      ? []
      : { ...span, from, to: difference.to };
  });
  return approachesTo(changes, context);
}

/** At the rule limit a new law must join one with its environment, or oust the one that would be missed least. */
function withinLimit({ rule, at, worth }: PlacedLaw, context: MoveContext): Drafted[] {
  const edits: Edit[] = [{ kind: "insert", at, rule }];
  if (context.laws.length !== context.maxRules) return [{ edits, worth }];
  const [weakest] = removals(context);
  return [
    ...joinings(rule, context.laws).map((edit) => ({ edits: [edit], worth })),
    ...(weakest ? [{ edits: [...edits, ...weakest.edits], worth: worth + weakest.worth }] : []),
  ];
}

const wasRightOnce = ({ difference, trail }: Witness, { shown, catalogue }: MoveContext) =>
  trail.some(
    ({ before: { word, start, end }, distance }) =>
      distance === 0 && shown(word.slice(start, end)) === catalogue.inventory.encode(difference.to),
  );

/** Other laws are moved for a change with this many places, or for one that is most of what is left. */
const CHAIN_FROM = 4;

const isWorthReordering = (places: number, { differences }: MoveContext) =>
  places >= CHAIN_FROM || 2 * places > [...differences.values()].reduce((sum, { length }) => sum + length, 0);

/** Moves up the law that would spoil the new one's result, and drafts the new one just after it. */
function afterSpoiler(
  { taker, spoiler }: { taker: number; spoiler: number },
  search: LawSearch,
  context: MoveContext,
): Drafted[] {
  if (context.laws[spoiler]!.fixed) return [];
  const { rules } = context.residual.derivation;
  const residual = context.residual.under(rules.toSpliced(spoiler, 1).toSpliced(taker, 0, rules[spoiler]!));
  const moved = context.residual.bits - residual.bits;
  const approachesAt = () => search.approachesAt(taker);
  return bestLaws(
    { ...search, residual, positions: [taker + 1], approachesAt, movable: false, bar: -moved },
    context,
  ).map(
    ({ rule, worth }): Drafted => ({
      edits: [
        { kind: "move", at: spoiler, to: taker },
        { kind: "insert", at: taker, rule },
      ],
      worth: worth + moved,
    }),
  );
}

/** Drafts a law for an outcome: its operation, its sounds, its environment and its place in the cascade. */
export const insertLaw: LawMove<SoundDetail> = {
  name: "environments",
  description:
    "Drafts a new law for one outcome, by separating the places that must change from those that must not.",
  goals: soundGoals,
  draft({ names, place, lenient }, request, context) {
    const { residual, catalogue } = context;
    const all = names.flatMap((name) => context.differences.get(name) ?? []);
    const sample = witnessesAmong(
      all.filter((difference) => !place || isAt(place, difference, catalogue)),
      residual.derivation,
    );
    // A law that undoes part of an earlier one is a patch. `refit_law` narrows the earlier one instead.
    const witnesses = context.bare ? sample : sample.filter((witness) => !wasRightOnce(witness, context));
    if (2 * witnesses.length <= sample.length) return [];
    const focus = new Set(all.map(({ example }) => example));
    const known: Approach[][] = [];
    const search: LawSearch = {
      residual,
      positions: positionsFor(witnesses, focus, request, residual),
      approachesAt(at) {
        known[at] ??= approachesBefore(at, witnesses, context);
        return known[at];
      },
      // Several outcomes may be one assimilation.
      tried: ([first, ...rest]) => [
        ...(first ? [first] : []),
        ...rest
          .filter(
            ({ operation, support }) =>
              names.length > 1 && operation.reads !== undefined && support >= 0.9 * first!.support,
          )
          .slice(0, 1),
      ],
      clues: {
        isNew: true,
        focus,
        broken: request.counterexample?.broken,
        hints: place && [withCondition([], BROAD_PLACES[place].slot, [testFor(place, catalogue)])],
      },
      movable: !request.appendOnly,
      bar: 0,
      odds: lenient ? LEAST_ODDS : DRAFTING.strictOdds,
    };
    const drafts = bestLaws(search, context).flatMap((law) => withinLimit(law, context));
    const mayReorder =
      !request.appendOnly && !request.counterexample && context.laws.length !== context.maxRules;
    const chain =
      mayReorder && isWorthReordering(all.length, context) && chainOf(witnesses, focus, residual.derivation);
    return chain ? [...drafts, ...afterSpoiler(chain, search, context)] : drafts;
  },
};
