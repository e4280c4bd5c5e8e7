import { conditionsOf, TARGET, withCondition } from "../learning/slots.ts";
import type { Analysis } from "../objective/analysis.ts";
import { withoutStress } from "../phonology/stress.ts";
import type { Segment } from "../phonology/word.ts";
import { sampleOf } from "../random.ts";
import type { Rule } from "../rules/rule.ts";
import { REBUILDING } from "../tuning.ts";
import { approachMaking, changesBy } from "./approaches.ts";
import { AUTHOR, type MoveContext, once } from "./context.ts";
import { type Difference, differencesArisen, differencesIn, wordsWith } from "./differences.ts";
import { newLaws } from "./insert.ts";
import { blameOf, drawnByBlame, usualSpoilers, type Witness, witnessesAmong } from "./placing.ts";

// The ways to make a cascade worse, so that it can be rebuilt better. Each gives nothing where it does not apply.

export interface Ruin {
  readonly analysis: Analysis;
  /** A law that may not come back at first, or the rebuilding would only retrace its way. */
  readonly barred?: Rule;
}

/** For each law, the sounds that it takes and gives. */
export const soundsByLaw = once((analysis): Set<Segment>[] =>
  analysis.laws.map((_, law) => {
    const spans = changesBy(law, analysis).map(
      ({ word, start, end, results }) => word.slice(start, end) + results[0],
    );
    return new Set(analysis.derivation.inventory.decode(spans.join("")).map(withoutStress));
  }),
);

const upTo = (most: number, { random }: MoveContext) => 1 + Math.floor(random() * most);

function without(laws: readonly number[], analysis: Analysis, context: MoveContext): Ruin | undefined {
  const free = laws.filter((law) => !analysis.laws[law]!.fixed);
  if (free.length === 0) return undefined;
  const bars = free.length === 1 || context.random() < 0.5;
  return { analysis: analysis.without(free), barred: bars ? analysis.laws[free[0]!]!.rule : undefined };
}

const blamed = (witnesses: readonly Witness[], count: number, context: MoveContext) =>
  drawnByBlame(blameOf(witnesses.map(({ trail }) => trail)), count, context);

export const withoutLaw = (law: number, analysis: Analysis, context: MoveContext) =>
  without([law], analysis, context);

/** Takes out a law, and some of those that act at the same places. */
export function withoutNeighbours(law: number, analysis: Analysis, context: MoveContext): Ruin | undefined {
  const rest = analysis.without([law]);
  const near = blamed(
    witnessesAmong(differencesArisen(analysis, rest), rest, context),
    upTo(REBUILDING.laws / 2, context),
    context,
  );
  return near.length === 0
    ? undefined
    : without([law, ...near.map((other) => (other < law ? other : other + 1))], analysis, context);
}

/** Takes out the laws that touch a sound. */
export function withoutSound(sound: Segment, analysis: Analysis, context: MoveContext): Ruin | undefined {
  const laws = [...analysis.laws.keys()].filter((law) => soundsByLaw(analysis)[law]!.has(sound));
  return without(sampleOf(laws, REBUILDING.laws, context.random), analysis, context);
}

/** Takes out some of the laws that made the places where a difference recurs. */
export const withoutCauses = (differences: readonly Difference[], analysis: Analysis, context: MoveContext) =>
  without(
    blamed(witnessesAmong(differences, analysis, context), upTo(REBUILDING.laws / 2, context), context),
    analysis,
    context,
  );

/** Takes out the laws that stand in the way of a law for some differences, and puts that law in first. */
export function withWayCleared(
  differences: readonly Difference[],
  analysis: Analysis,
  context: MoveContext,
): Ruin | undefined {
  const witnesses = witnessesAmong(differences, analysis, context);
  const causes = blamed(witnesses, 1, context);
  const usual = usualSpoilers(witnesses, causes[0] ?? 0, analysis);
  const rest = without(usual.length > 0 ? usual : causes, analysis, context)?.analysis;
  if (!rest) return undefined;
  const { to } = differences[0]!;
  const left = wordsWith(differences).flatMap((word) =>
    differencesIn(rest, word).filter((each) => each.to === to),
  );
  const [law] = left.length > 0 ? newLaws(left, rest, context, -Infinity) : [];
  return law && { analysis: rest.edited([{ kind: "insert", at: law.at, rule: law.rule }], AUTHOR) };
}

/** Takes out every law that mends too few of the words that it changes. */
export function withoutRoughLaws(analysis: Analysis): Analysis | undefined {
  const rough = [...analysis.laws.keys()].filter((law) => {
    if (analysis.laws[law]!.fixed) return false;
    const { residual } = analysis.without([law]);
    const words = analysis.derivation.touchedBy(law).filter((word) => residual.matches[word]);
    const mended = words.filter((word) => analysis.residual.faults(word) < residual.faults(word));
    return mended.length < REBUILDING.rough * words.length;
  });
  return rough.length > 0 ? analysis.without(rough) : undefined;
}

/** A law for each sound of a law. Sounds that change alike may have done so at different times. */
export function withLawSplit(
  law: number,
  analysis: Analysis,
  { writer, maxRules = Infinity }: MoveContext,
): Ruin | undefined {
  const approach = approachMaking(changesBy(law, analysis), writer);
  const conditions = conditionsOf(analysis.laws[law]!.rule, writer.catalogue);
  const sounds = approach?.scope[TARGET] ?? [];
  if (!conditions || sounds.length < 2 || analysis.laws.length + sounds.length - 1 > maxRules)
    return undefined;
  const parts = sounds.map((sound) => ({
    rule: writer.rule(approach!.operation, withCondition(conditions, TARGET, [sound])),
    author: AUTHOR,
  }));
  return { analysis: analysis.under(analysis.laws.toSpliced(law, 1, ...parts)) };
}

/** Moves some laws as far as they can go at no cost. A new law may need an order that the words do not force as yet. */
export function shuffled(start: Analysis, context: MoveContext): Analysis {
  let analysis = start;
  const { length } = start.laws;
  for (let turn = 0; turn < REBUILDING.laws && length > 1; turn++) {
    const base = analysis;
    const [law, direction] = [upTo(length, context) - 1, context.random() < 0.5 ? -1 : 1];
    for (let distance = upTo(4, context), at = law; !base.laws[law]!.fixed; distance *= 2) {
      const to = Math.max(0, Math.min(length - 1, law + direction * distance));
      const moved =
        to === at ? undefined : base.under(base.laws.toSpliced(law, 1).toSpliced(to, 0, base.laws[law]!));
      if (!moved || moved.cost > base.cost) break;
      [analysis, at] = [moved, to];
    }
  }
  return analysis;
}
