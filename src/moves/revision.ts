import type { Derivation } from "../derivation/derivation.ts";
import { blame, trailOf } from "../derivation/trail.ts";
import { conditionsOf } from "../learning/slots.ts";
import { evenSample, weightedOrder } from "../random.ts";
import { printRule } from "../rules/print.ts";
import type { Edit } from "../search/hypothesis.ts";
import type { DraftRequest } from "../search/move.ts";
import { bestFirst, type Clues, type Fit, familiesOf, fit, widen } from "./fit.ts";
import type { Ground } from "./ground.ts";
import { doubtsAbout, overlap, recordOf } from "./law-record.ts";
import { excessOf } from "./revision-goals.ts";

export interface Drafted {
  readonly edits: Edit[];
  /** Roughly what it gains, in the unit of the errors. */
  readonly worth: number;
}

const MOVES = 2;

const without = (laws: readonly number[], { derivation }: Ground) =>
  derivation.under(derivation.rules.filter((_, law) => !laws.includes(law)));

/** What taking laws away gains, which is less than 0 for laws that pay. */
function worthOfRemoving(laws: readonly number[], rest: Derivation, ground: Ground) {
  const { derivation, catalogue, bit } = ground;
  const bits = laws.reduce((sum, law) => sum + catalogue.prices.ofLaw(ground.laws[law]!), 0);
  return derivation.error - rest.error + bit * bits;
}

const removals = new WeakMap<Ground, (Drafted & { law: number })[]>();

/** The removal of each law, the least missed first. */
export function draftRemovals(ground: Ground) {
  if (!removals.has(ground)) {
    const drafts = ground.laws.flatMap(({ fixed }, law) =>
      fixed
        ? []
        : {
            law,
            edits: [{ kind: "remove", at: law } as Edit],
            worth: worthOfRemoving([law], without([law], ground), ground),
          },
    );
    removals.set(
      ground,
      drafts.sort((a, b) => b.worth - a.worth),
    );
  }
  return removals.get(ground)!;
}

/** Where else a law might stand: across the laws that change its sounds, or their neighbours, in these words. */
function crossings(law: number, doubts: readonly number[], seed: number, { derivation }: Ground): number[] {
  const { kinds, changes } = recordOf(law, derivation);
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
    ...evenSample([...forms.keys()].flatMap(siteIn), 8),
  ];
  const votes = blame(sites.map((site) => trailOf(derivation, site.example, site, law)));
  const examples = [...evenSample(doubts, 20), ...sites.map(({ example }) => example)];
  for (let later = law + 1; later < derivation.rules.length; later++) {
    const [before, after] = [derivation.formsBefore(later), derivation.formsBefore(later + 1)];
    const met = examples.filter((example) => before[example] !== after[example]).length / examples.length;
    if (met > 0)
      votes.set(later, Math.max(met - (0.7 * derivation.touchedBy(later).length) / forms.length, met / 10));
  }
  // Positions count in the cascade without the law, where before an earlier law and after a later one are alike.
  return weightedOrder([...votes], ([, share]) => share ** 2, seed).map(([other]) => other);
}

/** Takes laws out, and drafts the one law that best does their work, at each of the positions. */
function draftInPlaceOf(
  laws: readonly number[],
  positions: readonly number[],
  focus: readonly number[],
  ground: Ground,
) {
  const { derivation, catalogue } = ground;
  const rest = without(laws, ground);
  const removed = worthOfRemoving(laws, rest, ground);
  const families = familiesOf(
    laws.flatMap((law) => recordOf(law, derivation).changes),
    ground,
  );
  const complete = families.filter(
    ({ support }) => support >= Math.max(families[0]!.support, laws.length > 1 ? 0.9 : 0),
  );
  const clues: Clues = {
    focus: new Set([...focus, ...laws.flatMap((law) => derivation.touchedBy(law))]),
    caution: ground.caution,
    hints: laws.flatMap((law) => [conditionsOf(derivation.rules[law]!, catalogue) ?? []]),
  };
  let fits: Fit[] = [];
  if (complete[0])
    fits = bestFirst(positions.flatMap((at) => fit({ derivation: rest, at }, complete[0]!, clues, ground)));
  const [best] = fits;
  if (best)
    fits = bestFirst([
      ...fits,
      ...complete.flatMap(({ operation }) => widen(best, operation, clues, ground)),
    ]);
  return { removed, fits: fits.map((each) => ({ ...each, worth: each.worth + removed })) };
}

/** A law drafted again: narrower, wider, elsewhere or not at all. */
export function draftRefit(
  law: number,
  { counterexample, appendOnly, seed }: DraftRequest,
  ground: Ground,
): Drafted[] {
  const doubts = doubtsAbout(law, ground);
  const elsewhere =
    appendOnly || (doubts.length === 0 && excessOf(law, ground) === 0)
      ? []
      : crossings(law, doubts, seed, ground);
  const moves = Math.min(2 * MOVES, (doubts.length > 0 ? MOVES : 0) + Math.ceil(excessOf(law, ground) / 4));
  const positions = counterexample
    ? elsewhere.slice(moves, moves + MOVES)
    : [law, ...elsewhere.slice(0, moves)];
  if (positions.length === 0) return [];
  const { removed, fits } = draftInPlaceOf(
    [law],
    positions,
    [...doubts, ...(counterexample?.broken ?? [])],
    ground,
  );
  const standing = printRule(ground.laws[law]!.rule);
  const drafts = fits.flatMap(({ rule, position: { at }, worth }): Drafted | [] => {
    const [same, to] = [printRule(rule) === standing, at > law ? at + 1 : at];
    if (at === law) return same ? [] : { edits: [{ kind: "replace", at, rule }], worth };
    const edits: Edit[] = same
      ? [{ kind: "move", at: law, to }]
      : [
          { kind: "remove", at: law },
          { kind: "insert", at: to, rule },
        ];
    return { edits, worth };
  });
  return counterexample ? drafts : [...drafts, { edits: [{ kind: "remove", at: law }], worth: removed }];
}

/** One law for two, where either stood. */
export function draftMerge(earlier: number, later: number, ground: Ground): Drafted[] {
  const { fits } = draftInPlaceOf([earlier, later], [...new Set([earlier, later - 1])], [], ground);
  return fits.map(({ rule, position, worth }) => {
    const [at, other] = position.at === earlier ? [earlier, later] : [later, earlier];
    return { edits: [{ kind: "merge", at, others: [other], rule }], worth };
  });
}

/** Takes a law out with those that were built on it or patch it, so that their words can be explained afresh. */
export function draftRetraction(law: number, { derivation, laws }: Ground): Edit[] {
  const words = new Set(derivation.touchedBy(law));
  const entangled = [...laws.keys()]
    .filter(
      (other) =>
        other !== law &&
        !laws[other]!.fixed &&
        overlap(recordOf(law, derivation).sounds, recordOf(other, derivation).sounds),
    )
    .map((other) => {
      const touched = derivation.touchedBy(other);
      const shared = touched.filter((example) => words.has(example)).length / touched.length;
      return {
        other,
        tie: shared + Number(overlap(recordOf(law, derivation).kinds, recordOf(other, derivation).kinds)),
      };
    })
    .filter(({ tie }) => tie >= 0.4)
    .sort((a, b) => b.tie - a.tie)
    .slice(0, 3);
  return [law, ...entangled.map(({ other }) => other)].map((at) => ({ kind: "remove", at }));
}
