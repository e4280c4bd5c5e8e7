import { sourcesOf } from "../derivation/sources.ts";
import { spanBefore } from "../derivation/trail.ts";
import type { Operation } from "../learning/operation.ts";
import { TARGET } from "../learning/slots.ts";
import type { Analysis } from "../objective/analysis.ts";
import { isBorrowing } from "../objective/layers.ts";
import type { Coded } from "../phonology/inventory.ts";
import { withoutStress } from "../phonology/stress.ts";
import { NO_SOUND } from "../prior/change-traits.ts";
import { type Edit, editsBetween } from "../search/hypothesis.ts";
import { cheaper } from "../search/tree.ts";
import { DRAFTING } from "../tuning.ts";
import { type Approach, approachTo, operationsFor, type Wanted } from "./approaches.ts";
import { AUTHOR, type Drafted, type LawMove, lastPosition, type MoveContext, once } from "./context.ts";
import { bitsAtStake, type Difference, differencesByName } from "./differences.ts";
import { Fitting, type PlacedLaw } from "./fitting.ts";
import { joinings } from "./joining.ts";
import { lawsNear, type Witness, withRoomFor, witnessesAmong } from "./placing.ts";
import { type SoundDetail, soundGoals } from "./sound-goals.ts";
import { effectAt } from "./weighing.ts";

/** The witnesses as they stand before a law, each with the sounds that could be written there. */
function wantedBefore(
  at: number,
  witnesses: readonly Witness[],
  { derivation, tariff }: Analysis,
  { writer: { shown } }: MoveContext,
): Wanted[] {
  const sources = new Map<Coded, Coded[]>();
  const soundOf = (form: Coded) =>
    form === "" ? NO_SOUND : withoutStress(derivation.inventory.segments[form.charCodeAt(0)]!);
  return witnesses.flatMap(({ difference, trail }) => {
    const span = spanBefore(at, trail, difference);
    const from = shown(span.word.slice(span.start, span.end));
    const { to, example } = difference;
    if (span.word === "" && difference.word !== "") return [];
    if (from.length > Math.max(2, difference.from.length) || from === to) return [];
    if (!sources.has(to)) sources.set(to, sourcesOf(to, at, derivation, shown));
    const bits = (result: Coded) => tariff.prices.changes.ofResult(soundOf(from), soundOf(result));
    const likeliest = sources
      .get(to)!
      .filter((source) => source !== from)
      .sort((a, b) => bits(a) - bits(b) || (soundOf(a) < soundOf(b) ? -1 : 1));
    return { ...span, example, results: [to, ...likeliest.slice(0, DRAFTING.intermediates)] };
  });
}

/** Operations that do the same for some of the witnesses, and what that gains. */
interface Remedy {
  readonly operations: Operation[];
  readonly spans: readonly Wanted[];
  readonly gain: number;
}

function remediesFor(
  wanted: readonly Wanted[],
  at: number,
  { residual }: Analysis,
  { writer }: MoveContext,
): Remedy[] {
  const remedies = new Map<string, Remedy>();
  const gains = wanted.map(() => new Map<Coded, number>());
  for (const operation of operationsFor(wanted, writer)) {
    const law = writer.template(operation);
    let [gain, effect] = [0, ""];
    const spans = wanted.filter(({ word, start, end, example }, nth) => {
      const rewritten = law.endAt(word, start) === end ? law.rewriteAt(word, start)! : word;
      if (rewritten === word) return false;
      const known = gains[nth]!;
      if (!known.has(rewritten)) known.set(rewritten, effectAt(residual, at, example, rewritten).gain);
      if (known.get(rewritten) === 0) return false;
      gain += known.get(rewritten)!;
      effect += `${nth}\uffff${rewritten}`;
      return true;
    });
    if (gain > 0 && !remedies.get(effect)?.operations.push(operation))
      remedies.set(effect, { gain, spans, operations: [operation] });
  }
  return [...remedies.values()];
}

/** The one or two operations that would do most for the witnesses before a law. */
function approachesAt(
  at: number,
  witnesses: readonly Witness[],
  all: readonly Difference[],
  analysis: Analysis,
  context: MoveContext,
): Approach[] {
  const { writer } = context;
  const wanted = wantedBefore(at, witnesses, analysis, context);
  const [best, second] = remediesFor(wanted, at, analysis, context)
    .map(({ gain, spans, operations: [operation, ...alike] }) => {
      const servesAll = at === analysis.laws.length && spans.length === witnesses.length;
      const approach = approachTo(operation!, alike, servesAll ? all : spans, writer);
      const price =
        analysis.tariff.bit * writer.rewriting(operation!, approach.scope[TARGET]?.slice(0, 1)).bits;
      return { approach, gain, worth: (gain * all.length) / witnesses.length - price };
    })
    .sort((a, b) => b.worth - a.worth);
  // Otherwise it serves hardly more than one witness.
  const stake = bitsAtStake(
    witnesses.map(({ difference }) => difference),
    analysis,
  );
  if (!best || best.gain * DRAFTING.witnesses < 2 * stake) return [];
  return second && second.gain >= DRAFTING.nearly * best.gain
    ? [best.approach, second.approach]
    : [best.approach];
}

/** Fits a new law to some differences: its operation, its sounds, its environment and its place in the cascade. */
export function newLaws(
  differences: readonly Difference[],
  analysis: Analysis,
  context: MoveContext,
  bar = 0,
): readonly PlacedLaw[] {
  const witnesses = witnessesAmong(differences, analysis, context);
  const fitting = new Fitting(analysis, context, bar);
  const earlier = context.appendOnly ? [] : lawsNear(witnesses, DRAFTING.positions, analysis, context);
  // A law that the loans missed does harm at the end, so it is also tried before they enter.
  const entries = [...analysis.laws.keys()].filter((at) => isBorrowing(analysis.laws[at]!));
  const last = lastPosition(analysis, context);
  for (const at of new Set([last, ...entries, ...earlier.filter((law) => law < last)]))
    for (const approach of approachesAt(at, witnesses, differences, analysis, context))
      fitting.fit(at, approach);
  fitting.refine();
  return fitting.laws;
}

/** The law that would be missed least. */
const weakestIn = once((analysis): number | undefined => {
  const costs = analysis.laws.map(({ fixed }, at) => (fixed ? Infinity : analysis.without([at]).cost));
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : undefined;
});

/** At the rule limit a new law must join one that has its environment, or oust the weakest. */
function withinLimit(
  { rule, at, worth, precision }: PlacedLaw,
  analysis: Analysis,
  { maxRules }: MoveContext,
): Drafted[] {
  const insertion: Edit = { kind: "insert", at, rule };
  if (analysis.laws.length !== maxRules) return [{ edits: [insertion], worth, precision }];
  const weakest = weakestIn(analysis);
  const ousting: Edit[][] = weakest === undefined ? [] : [[insertion, { kind: "remove", at: weakest }]];
  return [...joinings(rule, analysis.laws).map((edit) => [edit]), ...ousting].map((edits) => ({
    edits,
    worth: analysis.cost - analysis.edited(edits, AUTHOR).cost,
    precision,
  }));
}

/** The edits that add a law which was fitted after some moves. The moves are left out if it does as well without them. */
function inOrder(law: PlacedLaw, reordered: Analysis, analysis: Analysis): Drafted {
  const { rule, at, worth, precision } = law;
  const next = reordered.laws[at];
  const alone: Edit[] = [{ kind: "insert", at: next ? analysis.laws.indexOf(next) : at, rule }];
  if (!cheaper({ cost: analysis.cost - worth }, analysis.edited(alone, AUTHOR)))
    return { edits: alone, worth, precision };
  const laws = reordered.laws.toSpliced(at, 0, { rule, author: AUTHOR });
  return {
    edits: editsBetween(analysis.laws, laws, (each) => String(analysis.laws.indexOf(each))),
    worth,
    precision,
  };
}

export const insertLaw: LawMove<SoundDetail> = {
  name: "environments",
  description:
    "Drafts a new law for one outcome, by separating the places that must change from those that must not.",
  goals: soundGoals,
  draft({ names }, analysis, context) {
    const differences = names.flatMap((name) => differencesByName(analysis).get(name) ?? []);
    if (differences.length === 0) return [];
    const mayMove = !context.appendOnly && !context.closed && analysis.laws.length !== context.maxRules;
    const reordered = mayMove && withRoomFor(differences, analysis, context);
    return newLaws(differences, reordered || analysis, context)
      .slice(0, 3)
      .flatMap((law) =>
        reordered && law.worth > 0
          ? inOrder(law, reordered, analysis)
          : reordered
            ? []
            : withinLimit(law, analysis, context),
      )
      .sort((a, b) => b.worth - a.worth);
  },
};
