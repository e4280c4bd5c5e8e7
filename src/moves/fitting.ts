import { compiled } from "../derivation/derivation.ts";
import { EDGE, FIRST_SEGMENT, type Test } from "../learning/catalogue.ts";
import { type LearnedEnvironment, learnEnvironments, type Question } from "../learning/environment.ts";
import { conditionsFor, type Operation } from "../learning/operation.ts";
import { type Conditions, SLOTS, TARGET, withCondition } from "../learning/slots.ts";
import type { Analysis } from "../objective/analysis.ts";
import type { Rule } from "../rules/rule.ts";
import { DRAFTING } from "../tuning.ts";
import { type Approach, byName, valuesOutside } from "./approaches.ts";
import { AUTHOR, lastPosition, type MoveContext } from "./context.ts";
import { bestPosition, weighSites } from "./weighing.ts";

/** A law, the position before which it stands, and by exactly how much it lowers the cost there. */
export interface PlacedLaw {
  readonly rule: Rule;
  readonly at: number;
  readonly worth: number;
  /** Of the places at which it changes the outcome, the share that it mends. */
  readonly precision: number;
  readonly approach: Approach;
  readonly conditions: Conditions;
}

/** Fits one more law to an analysis, and keeps every law that it has scored. */
export class Fitting {
  private readonly scored: PlacedLaw[] = [];
  private readonly loss: number;

  /** A law that is worth less than `bar` is of no use. */
  constructor(
    private readonly base: Analysis,
    private readonly context: MoveContext,
    private readonly bar: number,
  ) {
    this.loss = base.residual.code.bare ? 1 : context.strict ? DRAFTING.strict.loss : DRAFTING.loss;
  }

  /** Best first. */
  get laws(): readonly PlacedLaw[] {
    return this.scored.sort((a, b) => b.worth - a.worth);
  }

  /** Learns the environments of an approach at one position. */
  fit(at: number, approach: Approach, hints: readonly Conditions[] = []): void {
    const { base, context } = this;
    const { writer } = context;
    const { operation, anchor, scope } = approach;
    const sites = weighSites(base, at, compiled(writer.rule(operation, scope), base.derivation.inventory));
    const values = valuesOutside(scope[anchor]!, base.derivation.codesBefore(at), writer);
    if (!scope[anchor]!.includes(writer.catalogue.edge) && anchor !== TARGET) values.push(EDGE);
    const question = this.questionFor(operation, scope);
    const found = learnEnvironments(sites, writer.catalogue, {
      ...question,
      given: scope,
      hints: hints.map((hint) => (anchor === TARGET ? withCondition(hint, TARGET, undefined) : hint)),
      slots: this.slotsFor(approach),
      unweighed: { slot: anchor, values },
    });
    this.scoreBest(found, at, approach, question);
  }

  /** Tries the best law on other sounds and at other positions, and fits it again if either pays. */
  refine(): void {
    const [first] = this.laws;
    if (!first || first.worth < this.bar - DRAFTING.leastStake * this.base.tariff.bit) return;
    const { operation, alike } = first.approach;
    for (const each of [operation, ...alike]) this.widen(first, each);
    const wide = this.laws[0]!;
    if (wide.approach !== first.approach) this.fit(wide.at, wide.approach, [wide.conditions]);
    if (this.context.appendOnly) return;
    const best = this.laws[0]!;
    const elsewhere = bestPosition(this.base, best.rule, best.at);
    if (elsewhere === best.at) return;
    this.score(elsewhere, best.approach, best);
    this.fit(elsewhere, best.approach, [best.conditions]);
  }

  private score(
    at: number,
    approach: Approach,
    { conditions, precision }: Pick<PlacedLaw, "conditions" | "precision">,
  ): void {
    if (at > lastPosition(this.base, this.context)) return;
    const rule = this.context.writer.rule(approach.operation, conditions);
    if (this.scored.some((law) => law.rule === rule && law.at === at)) return;
    const { base } = this;
    const worth = base.cost - base.edited([{ kind: "insert", at, rule }], AUTHOR).cost;
    this.scored.push({ rule, at, worth, precision, approach, conditions });
  }

  /** Keeps a law's environment, and chooses its sounds from among all of their kind. */
  private widen({ at, approach, conditions }: PlacedLaw, operation: Operation): void {
    const { base, context } = this;
    const { writer } = context;
    const { catalogue } = writer;
    const { anchor } = approach;
    const tests = conditions[anchor]!;
    const kind = anchor === TARGET ? tests[0]!.only : undefined;
    if (kind === "tones" || tests.includes(catalogue.edge)) return;
    const required = conditionsFor(operation, catalogue);
    const all =
      kind === "vowels" ? catalogue.vowel : kind === "consonants" ? catalogue.consonant : catalogue.any;
    const open = SLOTS.map((_, slot) => (slot === anchor ? [all] : (conditions[slot] ?? required[slot])));
    if (
      operation.reads !== undefined &&
      operation !== approach.operation &&
      SLOTS[operation.reads]!.reach === "vowel" &&
      !conditions[operation.reads]
    )
      return;
    const sites = weighSites(
      base,
      at,
      compiled(writer.rule(operation, open), base.derivation.inventory),
      true,
    );
    const question = this.questionFor(operation, withCondition(open, anchor, tests));
    const found = learnEnvironments(sites, catalogue, {
      ...question,
      given: open,
      hints: [withCondition(open, anchor, tests)],
      slots: [anchor],
      depth: 1,
      targetKind: kind,
    });
    const present = base.derivation.codesBefore(at).map((code) => code + FIRST_SEGMENT);
    for (const { conditions: chosen, precision } of found.slice(0, 1)) {
      const admitted = present.filter((value) =>
        chosen[anchor]!.some((test) => catalogue.passes(test, value)),
      );
      const sounds = [...new Set(admitted.map((value) => catalogue.literalFor(value)!))].sort(byName);
      const isNarrow =
        operation === approach.operation && sounds.every((sound) => approach.scope[anchor]!.includes(sound));
      const scope = withCondition(required, anchor, chosen[anchor]);
      this.score(at, isNarrow ? approach : { operation, alike: [], anchor, scope }, {
        conditions: chosen,
        precision,
      });
    }
  }

  private questionFor(operation: Operation, scope: Conditions): Omit<Question, "slots"> {
    const { writer } = this.context;
    const bit = this.base.tariff.bit * (this.context.strict ? DRAFTING.strict.price : 1);
    const { bits, cues } = writer.rewriting(operation, scope[TARGET]);
    const hopeless = this.bar - DRAFTING.leastStake * this.base.tariff.bit;
    return {
      bit,
      loss: this.loss,
      cues,
      targetBits: operation.rest && writer.targetBits(operation),
      targetKind: kindOf(scope[TARGET]),
      beam: DRAFTING.beam,
      // An estimate grows less exact as it grows, so only a small one rules a law out.
      floor:
        Math.min(hopeless, hopeless / 2) +
        (operation.rest ? 0 : this.base.tariff.bit * bits) -
        (bit - this.base.tariff.bit) * DRAFTING.strict.longest,
    };
  }

  /** The learner's figures are rough, so the best by its measure and the best by a milder one are both scored. */
  private scoreBest(
    found: readonly LearnedEnvironment[],
    at: number,
    approach: Approach,
    { bit, floor }: Omit<Question, "slots">,
  ) {
    const mildly = ({ gain, harm, bits }: LearnedEnvironment) =>
      gain - Math.min(this.loss, DRAFTING.lenientLoss) * harm - bit * bits;
    const mildest = found.reduce((best, other) => (mildly(other) > mildly(best) ? other : best), found[0]!);
    for (const each of found.length > 0 ? [found[0]!, mildest] : [])
      if (mildly(each) > floor!) this.score(at, approach, each);
  }

  private slotsFor({ anchor, scope }: Approach): number[] {
    const { catalogue } = this.context.writer;
    const kind = kindOf(scope[TARGET]);
    const { star } = catalogue.prices.grammar;
    return SLOTS.flatMap(({ side, reach, nth, syllabic }, slot) => {
      if (slot === TARGET)
        return anchor === TARGET && (scope[TARGET]!.length > 1 || !scope[TARGET]![0]!.isMember) ? slot : [];
      if (reach === "stress") return kind === "vowels" && catalogue.stressTests.size > 0 ? slot : [];
      if (syllabic)
        return reach === "position" || (catalogue.hasTones && (side === "in" || kind === "tones"))
          ? slot
          : [];
      // Where a tone stands in its syllable is a matter of spelling, so a law on tones does not count segments.
      if (reach === "segment") return nth === 1 || (nth === 2 && kind !== "tones") ? slot : [];
      if (reach === "boundary") return catalogue.prices.hasBoundaries ? slot : [];
      return (reach === "exception" && !this.context.strict) || (reach === "vowel" && star) ? slot : [];
    });
  }
}

const kindOf = (tests: readonly Test[] | undefined) =>
  tests?.every(({ only }) => only === tests[0]!.only) ? tests[0]!.only : undefined;
