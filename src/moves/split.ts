import { compiled } from "../derivation/derivation.ts";
import { conditionsOf } from "../learning/slots.ts";
import { inChartOrder } from "../phonology/chart-order.ts";
import { withoutStress } from "../phonology/stress.ts";
import type { Segment } from "../phonology/word.ts";
import { printPlace } from "../rules/print.ts";
import type { Output, Rule, Sound, Target } from "../rules/rule.ts";
import type { Edit } from "../search/hypothesis.ts";
import { DRAFTING } from "../tuning.ts";
import { bestLaws } from "./best-laws.ts";
import type { Drafted, LawMove, MoveContext } from "./context.ts";
import { sketchOf } from "./context.ts";
import { approachesTo } from "./fit.ts";
import { changesBy, doubtsAbout, lawText, openLaws, recordOf, revisionGoals } from "./law-record.ts";

/** A law without one member of a set, and a label for that member. */
interface Narrowing {
  readonly rule: Rule;
  readonly member: string;
}

const MOST_MEMBERS = 6;

/** The sounds that a law's first place changes in these words. */
function changedSounds(law: number, context: MoveContext): Segment[] {
  return [
    ...new Set(recordOf(law, context).changes.flatMap(({ from }) => from.slice(0, 1).map(withoutStress))),
  ].sort(inChartOrder);
}

function narrowings(law: number, context: MoveContext): Narrowing[] {
  const { rule } = context.laws[law]!;
  const [first] = rule.target;
  const [output] = rule.change;
  const ofTarget = (first?.kind === "set" ? first.members : []).map((member, at, all): Narrowing => {
    const members = all.toSpliced(at, 1);
    const { kind, members: _, ...qualifiers } = first as Target & { kind: "set" };
    const outcomes = output?.kind === "mapping" ? output.members.toSpliced(at, 1) : undefined;
    const written =
      outcomes?.length === 1
        ? outcomes[0]!.map((segment): Output => ({ kind: "segment", segment }))
        : outcomes && [{ kind: "mapping", members: outcomes } as const];
    return {
      member: printPlace(member),
      rule: {
        ...rule,
        target: rule.target.with(0, {
          ...(members.length > 1 ? { kind, members } : members[0]!),
          ...qualifiers,
        }),
        change: written ? [...written, ...rule.change.slice(1)] : rule.change,
      },
    };
  });
  const ofSides = (["left", "right"] as const).flatMap((side) =>
    rule[side].flatMap((place, at) =>
      place.anyOf.length < 2
        ? []
        : place.anyOf.map((member, nth) => ({
            member: `${side} ${printPlace({ anyOf: [member] })}`,
            rule: {
              ...rule,
              [side]: rule[side].with(at, { ...place, anyOf: place.anyOf.toSpliced(nth, 1) }),
            },
          })),
    ),
  );
  return [...ofTarget, ...ofSides].slice(0, 2 * MOST_MEMBERS);
}

/** The law with a class for its target, with each sound that it changes listed in its place. */
function listed(law: number, context: MoveContext): Rule | undefined {
  const { rule } = context.laws[law]!;
  const [first] = rule.target;
  const sounds = changedSounds(law, context);
  if (first?.kind !== "class" || rule.target.length > 1 || sounds.length < 2 || sounds.length > MOST_MEMBERS)
    return undefined;
  const { stress, primary } = first.features;
  const features =
    stress === undefined && primary === undefined
      ? {}
      : { features: stress === undefined ? { primary } : { stress } };
  const members = sounds.map((segment): Sound => ({ kind: "segment", segment, ...features }));
  return { ...rule, target: [{ kind: "set", members, ...(first.role && { role: first.role }) }] };
}

/** Two changes of different ages can look like one law, which then fits neither. */
export const splitLaw: LawMove<number> = {
  name: "split_law",
  description: "Takes one member out of a law's set, and drafts a law of its own for it.",
  goals: (context) =>
    revisionGoals(
      openLaws(context).flatMap((law) => {
        const words = doubtsAbout(law, context);
        if (words.length < 2 || (narrowings(law, context).length === 0 && !listed(law, context))) return [];
        return {
          label: `split ${lawText(law, context)}`,
          words,
          evidence: sketchOf(words, context),
          promise: 0.5 + 0.3 * words.length,
          detail: law,
        };
      }),
    ),
  draft(law, request, context) {
    if (request.counterexample || request.appendOnly || context.laws.length === context.maxRules) return [];
    const { residual, catalogue, bit } = context;
    const whole = listed(law, context);
    const options = narrowings(
      law,
      whole ? { ...context, laws: context.laws.with(law, { ...context.laws[law]!, rule: whole }) } : context,
    );
    const doubts = new Set(doubtsAbout(law, context));
    const forms = residual.derivation.formsBefore(law);
    const after = residual.derivation.formsBefore(law + 1);
    // The member to take out is the one that has most to do with the words in doubt.
    const [best] = options
      .map(({ rule }) => {
        const narrow = compiled(rule, catalogue.inventory);
        const lost = residual.derivation
          .touchedBy(law)
          .filter((word) => narrow.apply(forms[word]!) !== after[word]);
        return {
          rule,
          lost,
          blame: lost.filter((word) => doubts.has(word)).length / Math.sqrt(lost.length + 1),
        };
      })
      .sort((a, b) => b.blame - a.blame);
    if (!best || best.blame === 0) return [];
    const rest = residual.under(residual.derivation.rules.with(law, best.rule));
    const narrowed =
      residual.bits -
      rest.bits +
      bit * (catalogue.prices.ofLaw(context.laws[law]!) - catalogue.prices.ofRule(best.rule));
    const narrow = compiled(best.rule, catalogue.inventory);
    const changes = changesBy(context.laws[law]!.rule, best.lost, forms, context).filter(
      ({ word, start }) => narrow.endAt(word, start) === undefined,
    );
    const approaches = approachesTo(changes, context);
    const clues = {
      focus: new Set([...doubts, ...best.lost]),
      hints: [conditionsOf(best.rule, catalogue) ?? []],
    };
    const positions = [...new Set([law, 0, context.laws.length])];
    const found = bestLaws(
      {
        residual: rest,
        positions,
        approachesAt: () => approaches,
        clues,
        movable: true,
        bar: -narrowed,
        odds: DRAFTING.strictOdds,
      },
      context,
    );
    const replacing: Edit = { kind: "replace", at: law, rule: best.rule };
    return [
      ...(narrowed > 0 ? [{ edits: [replacing], worth: narrowed }] : []),
      ...found.map(
        ({ rule, at, worth }): Drafted => ({
          edits: [replacing, { kind: "insert", at, rule }],
          worth: worth + narrowed,
        }),
      ),
    ];
  },
};
