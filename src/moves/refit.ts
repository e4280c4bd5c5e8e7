import type { LawWriter } from "../learning/law-writer.ts";
import { type Conditions, conditionsOf } from "../learning/slots.ts";
import type { Analysis } from "../objective/analysis.ts";
import type { Goal } from "../search/goal.ts";
import type { Edit } from "../search/hypothesis.ts";
import { DRAFTING } from "../tuning.ts";
import { approachMaking, changesBy } from "./approaches.ts";
import { type Drafted, type LawMove, lastPosition, once } from "./context.ts";
import {
  bitsAtStake,
  type Difference,
  differencesArisen,
  differencesByName,
  differencesIn,
  nameOfChange,
  wordsWith,
} from "./differences.ts";
import { Fitting, type PlacedLaw } from "./fitting.ts";
import { inputHash, minHash } from "./min-hash.ts";
import { lawsNear, witnessesAmong } from "./placing.ts";
import { bestPosition } from "./weighing.ts";

export const REVISIONS: Goal = {
  id: "revisions",
  level: "revision",
  label: "laws to reconsider",
  words: [],
  promise: 0,
};

/** The position in the whole cascade of one in the cascade without some laws, which are in order. */
const positionIn = (at: number, removed: readonly number[]) =>
  removed.reduce((position, law) => position + Number(law < position), at);

/** The edits that put a law, which was fitted without some others, in their stead. */
export function inPlaceOf(
  removed: readonly number[],
  { rule, at, worth, precision }: PlacedLaw,
  gained: number,
): Drafted {
  const stays = removed.find((law, nth) => law - nth === at);
  const others = removed.filter((law) => law !== stays);
  const edits: Edit[] =
    stays === undefined
      ? [
          ...others.map((law): Edit => ({ kind: "remove", at: law })),
          { kind: "insert", at: positionIn(at, removed), rule },
        ]
      : [
          others.length === 0
            ? { kind: "replace", at: stays, rule }
            : { kind: "merge", at: stays, others, rule },
        ];
  return { edits, worth: worth + gained, precision };
}

/** The conditions of those of the laws that the learner could have written. */
export const hintsFrom = (
  laws: readonly number[],
  analysis: Analysis,
  { catalogue }: LawWriter,
): Conditions[] =>
  laws
    .map((law) => conditionsOf(analysis.laws[law]!.rule, catalogue))
    .filter((conditions) => conditions !== undefined);

/** The differences that a law may be to blame for: places that it missed, and places where it wrote the wrong thing. */
function faultsOf(law: number, analysis: Analysis, { shown }: LawWriter): Difference[] {
  const { inventory } = analysis.derivation;
  const changes = changesBy(law, analysis).map(
    ({ word, start, end, results }) => [shown(word.slice(start, end)), shown(results[0]!)] as const,
  );
  const names = new Set(
    changes.map(([from, to]) => nameOfChange(inventory.decode(from), inventory.decode(to))),
  );
  const written = new Set(changes.map(([, to]) => to));
  const faults = [...names].flatMap((name) => differencesByName(analysis).get(name) ?? []);
  for (const word of analysis.derivation.touchedBy(law))
    for (const difference of differencesIn(analysis, word))
      if (written.has(difference.from)) faults.push(difference);
  return faults;
}

/** A goal for each law that may be changed, by its position. */
export const lawGoals = once((analysis: Analysis, writer: LawWriter) =>
  analysis.laws.map(({ rule, fixed }, law): Goal | undefined => {
    if (fixed) return undefined;
    const faults = faultsOf(law, analysis, writer);
    const words = wordsWith(faults);
    const wrong = analysis.derivation.touchedBy(law).filter((word) => analysis.residual.faults(word) > 0);
    return {
      id: `refit ${writer.print(rule)}`,
      parent: REVISIONS.id,
      level: "revision",
      label: `refit ${writer.print(rule)}`,
      words,
      evidence: `${inputHash(law, analysis)} ${minHash([...words, ...wrong], analysis)}`,
      promise: DRAFTING.leastStake / 2 + bitsAtStake(faults, analysis),
      detail: { law },
    };
  }),
);

export const withParent = (parent: Goal, goals: readonly Goal[]): Goal[] =>
  goals.length > 0 ? [parent, ...goals] : [];

export const refitLaw: LawMove<{ readonly law: number }> = {
  name: "refit_law",
  description: "Takes one law out and fits it again: narrower, wider, at another position, or not at all.",
  goals: (analysis, writer) =>
    withParent(
      REVISIONS,
      lawGoals(analysis, writer).filter((goal) => goal !== undefined),
    ),
  draft({ law }, analysis, context) {
    const rest = analysis.without([law]);
    const gained = analysis.cost - rest.cost;
    const { rule } = analysis.laws[law]!;
    const fitting = new Fitting(rest, context, -gained);
    const approach = approachMaking(changesBy(law, analysis), context.writer);
    if (approach) {
      const hints = hintsFrom([law], analysis, context.writer);
      const isConditioned = hints[0]?.some(Boolean);
      const near = isConditioned
        ? lawsNear(witnessesAmong(differencesArisen(analysis, rest), rest, context), 1, rest, context)
        : [];
      // It crosses the law that was drawn.
      for (const at of [law, ...near.map((other) => (other < law ? other : other + 1))])
        fitting.fit(at, approach, hints);
      fitting.refine();
    }
    const isSame = (other: PlacedLaw) => context.writer.print(other.rule) === context.writer.print(rule);
    const moveTo = (at: number): Drafted => {
      const edits: Edit[] = [{ kind: "move", at: law, to: positionIn(at, [law]) }];
      return { edits, worth: analysis.cost - analysis.edited(edits, analysis.laws[law]!.author).cost };
    };
    const elsewhere = fitting.laws.find(isSame)?.at ?? bestPosition(rest, rule, law);
    const refitted = fitting.laws.filter((other) => !isSame(other)).slice(0, 2);
    return [
      { edits: [{ kind: "remove", at: law }] satisfies Edit[], worth: gained },
      ...(elsewhere === law || elsewhere > lastPosition(rest, context) ? [] : [moveTo(elsewhere)]),
      ...refitted.map((other) => inPlaceOf([law], other, gained)),
    ].sort((a, b) => b.worth - a.worth);
  },
};
