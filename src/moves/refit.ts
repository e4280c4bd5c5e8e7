import { blame, trailOf } from "../derivation/trail.ts";
import { tally } from "../grouping.ts";
import type { Change } from "../learning/operation.ts";
import { conditionsOf } from "../learning/slots.ts";
import type { Residual } from "../objective/residual.ts";
import { evenSample, weightedOrder } from "../random.ts";
import { printRule } from "../rules/print.ts";
import type { Edit } from "../search/hypothesis.ts";
import { DRAFTING } from "../tuning.ts";
import type { LawSearch, PlacedLaw } from "./best-laws.ts";
import { bestLaws, LEAST_ODDS, oddsOf } from "./best-laws.ts";
import type { Drafted, LawMove, MoveContext } from "./context.ts";
import { sketchOf, without } from "./context.ts";
import type { Clues } from "./fit.ts";
import { approachesTo } from "./fit.ts";
import { doubtsAbout, failuresOf, lawText, openLaws, recordOf, revisionGoals } from "./law-record.ts";
import { moveEdit } from "./reorder.ts";

/** A law longer than this may be making up for a wrong place in the cascade. */
const PLAIN_LAW_BITS = 24;

/** By how many bits a law is longer than a plain one. */
export const excessOf = (law: number, { laws, catalogue }: MoveContext): number =>
  Math.max(0, catalogue.prices.ofLaw(laws[law]!) - PLAIN_LAW_BITS);

/** Where else a law might stand: across the laws that change its sounds, or their neighbours, in these words. */
function crossings(law: number, doubts: readonly number[], seed: number, context: MoveContext): number[] {
  const { derivation } = context.residual;
  const { kinds, changes } = recordOf(law, context);
  const sources = [...kinds.values()].map(({ word, start, end }) => word.slice(start, end));
  const forms = derivation.formsBefore(law);
  const siteIn = (example: number) => {
    const source = sources.find((each) => each !== "" && forms[example]!.includes(each));
    const start = source ? forms[example]!.indexOf(source) : -1;
    return source ? { example, word: forms[example]!, start, end: start + source.length } : [];
  };
  const sites = [
    ...evenSample(doubts.flatMap(siteIn), 8),
    ...evenSample(changes, 4),
    ...evenSample(evenSample([...forms.keys()], 400).flatMap(siteIn), 8),
  ];
  const votes = blame(sites.map((site) => trailOf(derivation, site.example, site, law)));
  const examples = [...evenSample(doubts, 20), ...sites.map(({ example }) => example)];
  for (const [later, count] of tally(examples.flatMap((example) => derivation.histories[example]!))) {
    const met = count / examples.length;
    if (later > law)
      votes.set(later, Math.max(met - (0.7 * derivation.touchedBy(later).length) / forms.length, met / 10));
  }
  // Positions count in the cascade without the law, where before an earlier law and after a later one are alike.
  return weightedOrder(
    [...votes].sort(([a], [b]) => a - b),
    ([, share]) => share ** 2,
    seed,
  ).map(([other]) => other);
}

/** What takes the place of some laws must be strict, or at least as strict as they were. */
export const oddsToBeat = (rest: Residual, { residual }: MoveContext): number =>
  Math.max(
    LEAST_ODDS,
    Math.min(DRAFTING.strictOdds, oddsOf(rest, residual, rest.derivation.changed).odds || 0),
  );

/** Takes laws out, and drafts the one law that best makes these changes. Its worth counts their removal. */
export function inPlaceOf(
  laws: readonly number[],
  changes: readonly Change[],
  search: Pick<LawSearch, "positions" | "movable"> & { readonly focus: readonly number[] },
  context: MoveContext,
): { removed: number; found: PlacedLaw[] } {
  const { derivation } = context.residual;
  const { rest, worth: removed } = without(laws, context);
  const approaches = approachesTo(changes, context);
  const complete = approaches.filter(
    ({ support }) => support >= Math.max(approaches[0]!.support, laws.length > 1 ? 0.9 : 0),
  );
  const clues: Clues = {
    focus: new Set([...search.focus, ...laws.flatMap((law) => derivation.touchedBy(law))]),
    hints: laws.map((law) => conditionsOf(derivation.rules[law]!, context.catalogue) ?? []),
  };
  const found = bestLaws(
    {
      ...search,
      residual: rest,
      approachesAt: () => complete,
      clues,
      bar: -removed,
      odds: oddsToBeat(rest, context),
    },
    context,
  );
  return { removed, found: found.map((law) => ({ ...law, worth: law.worth + removed })) };
}

/** The share of the words in doubt that a refit is expected to mend. */
const MENDABLE = 0.4;

export const refitLaw: LawMove<number> = {
  name: "refit_law",
  description:
    "Drafts one law again, with all the others in place: narrower, wider, elsewhere or not at all.",
  goals: (context) =>
    revisionGoals(
      openLaws(context).map((law) => {
        const doubts = doubtsAbout(law, context);
        const words = [...new Set([...doubts, ...failuresOf(law, context)])].sort((a, b) => a - b);
        const promise = 1 + MENDABLE * doubts.length + excessOf(law, context) / 8;
        const evidence = sketchOf([...words, ...context.residual.derivation.touchedBy(law)], context);
        return { label: `refit ${lawText(law, context)}`, words, evidence, promise, detail: law };
      }),
    ),
  draft(law, { counterexample, appendOnly, seed }, context) {
    const doubts = doubtsAbout(law, context);
    const { positions: most } = DRAFTING;
    const moves = appendOnly
      ? 0
      : Math.min(2 * most, (doubts.length > 0 ? most : 0) + Math.ceil(excessOf(law, context) / 4));
    const elsewhere = moves === 0 ? [] : crossings(law, doubts, seed, context);
    const positions = counterexample
      ? elsewhere.slice(moves, moves + most)
      : [law, ...elsewhere.slice(0, moves)];
    if (positions.length === 0) return [];
    const search = { positions, movable: !appendOnly, focus: [...doubts, ...(counterexample?.broken ?? [])] };
    const { removed, found } = inPlaceOf([law], recordOf(law, context).changes, search, context);
    const drafts = found.flatMap(({ rule, at, worth }): Drafted | [] => {
      const same = printRule(rule) === lawText(law, context);
      if (at === law) return same ? [] : { edits: [{ kind: "replace", at, rule }], worth };
      const replacing: Edit[] = [
        { kind: "remove", at: law },
        { kind: "insert", at: at > law ? at + 1 : at, rule },
      ];
      return { edits: same ? [moveEdit(law, at)] : replacing, worth };
    });
    return counterexample || removed <= 0
      ? drafts
      : [...drafts, { edits: [{ kind: "remove", at: law }], worth: removed }];
  },
};
