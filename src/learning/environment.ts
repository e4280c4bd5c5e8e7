import type { Span } from "../derivation/trail.ts";
import { DRAFTING } from "../tuning.ts";
import type { Catalogue, Test } from "./catalogue.ts";
import { ConditionPrices } from "./condition-prices.ts";
import type { Slot } from "./slots.ts";
import {
  type Conditions,
  canShare,
  keyOf,
  SLOTS,
  STRESS,
  slotAt,
  TARGET,
  valueAt,
  withCondition,
} from "./slots.ts";
import { type Pick, promiseOf, Tally } from "./tally.ts";

/** A place where a change could apply, with the bits that it would save there, or the faults that it would add. */
export interface Site extends Span {
  readonly gain: number;
  readonly harm: number;
}

export interface LearnedEnvironment {
  readonly conditions: Conditions;
  /** What the sites that it lets through gain and harm. */
  readonly gain: number;
  readonly harm: number;
  /** The share of them that gain. */
  readonly precision: number;
  /** The price of the target and the environment. */
  readonly bits: number;
}

export interface Question {
  /** What one bit of the law costs, and what one unit of harm loses, in the unit of the gains. */
  readonly bit: number;
  readonly loss: number;
  /** What the prior is told of the change. */
  readonly cues: readonly string[];
  /** The price of the change with a test as its target. */
  readonly targetBits?: (test: Test) => number;
  /** Conditions that may be replaced by better ones, but whose slots stay in the law. */
  readonly given?: Conditions;
  /** Conditions to start from as well, such as those of a law that is being revised. */
  readonly hints?: readonly Conditions[];
  /** The slots that may be filled. */
  readonly slots: readonly number[];
  /** Values whose sites were not weighed, and which a slot must therefore leave out. */
  readonly unweighed?: { readonly slot: number; readonly values: readonly number[] };
  /** Keeps the target to one kind of sound. */
  readonly targetKind?: Test["only"];
  /** How many partial environments are followed up, and how many conditions each may add. */
  readonly beam: number;
  readonly depth?: number;
  /** No environment is wanted that is worth less than this. */
  readonly floor?: number;
}

interface PartialEnvironment extends LearnedEnvironment {
  readonly worth: number;
  readonly key: string;
}

const isBeside = (side: Slot["side"]) => side === "left" || side === "right";
const NEAREST = SLOTS.map(({ side }) => (isBeside(side) ? slotAt(side, "segment", 1) : -1));
const NEARER = SLOTS.map(({ side, reach, nth }) => slotAt(side, reach, nth - 1));
const VOWEL_SLOTS = SLOTS.map(({ side }) => (isBeside(side) ? slotAt(side, "vowel", 1) : -1));
const EXCLUDED = SLOTS.map((slot) => SLOTS.flatMap((other, at) => (canShare(slot, other) ? [] : at)));

const tallies = new WeakMap<Catalogue, Tally>();

/** Separates the sites that must change from those that must not, by a beam search over conditions. */
class Separation {
  private readonly gains: number[] = [];
  private readonly harms: number[] = [];
  private readonly siteGain: number;
  private readonly columns: (number[] | undefined)[] = [];
  private readonly tally: Tally;
  private readonly prices: ConditionPrices;
  private readonly given: Conditions;
  private readonly found = new Map<string, PartialEnvironment>();
  private readonly rows = new Map<string, number[]>();
  private best: number;

  constructor(
    private readonly sites: readonly Site[],
    private readonly catalogue: Catalogue,
    private readonly question: Question,
  ) {
    let [total, gaining] = [0, 0];
    for (const { gain, harm } of sites) {
      this.gains.push(gain);
      this.harms.push(harm);
      total += gain;
      if (gain > 0) gaining++;
    }
    this.siteGain = total / gaining;
    this.given = question.given ?? [];
    this.best = question.floor ?? -Infinity;
    this.prices = ConditionPrices.of(catalogue, question.cues);
    this.tally = tallies.get(catalogue) ?? new Tally(catalogue);
    tallies.set(catalogue, this.tally);
    this.rows.set("", [...sites.keys()]);
  }

  search(): LearnedEnvironment[] {
    if (!(this.siteGain > 0)) return [];
    const { bit, depth = DRAFTING.depth, beam: width } = this.question;
    const hints = (this.question.hints ?? []).map((hint) =>
      this.polish(this.measure(SLOTS.map((_, i) => hint[i] ?? this.given[i]))),
    );
    const promise = ({ gain, harm, bits }: PartialEnvironment) =>
      promiseOf(gain, harm, this.siteGain) - bit * bits;
    const expanded = new Set<string>();
    let beam = [this.measure(this.given), ...hints];
    for (let round = 0; round < depth && beam.length > 0; round++) {
      const next = new Map<string, PartialEnvironment>();
      for (const parent of beam) {
        if (expanded.has(parent.key)) continue;
        expanded.add(parent.key);
        for (const child of this.narrow(parent)) next.set(child.key, child);
      }
      beam = [...next.values()]
        .filter(
          ({ key, gain, harm, bits }) =>
            harm > 0 && gain - bit * (bits + 2) > this.best && !expanded.has(key),
        )
        .sort((a, b) => promise(b) - promise(a))
        .slice(0, width);
    }
    this.polish([...this.found.values()].reduce((best, other) => (other.worth > best.worth ? other : best)));
    return [...this.found.values()].filter(({ gain }) => gain > 0).sort((a, b) => b.worth - a.worth);
  }

  /** Tries one more condition in each free slot. */
  private narrow(parent: PartialEnvironment): PartialEnvironment[] {
    const { conditions, gain, harm, bits } = parent;
    if (gain === 0) return [];
    const rows = this.rowsOf(conditions);
    const { bit, loss, slots } = this.question;
    const frame = this.prices.ofFrame(conditions);
    const children: PartialEnvironment[] = [];
    for (const slot of slots) {
      const standing = conditions[slot];
      if ((standing && standing !== this.given[slot]) || !this.isOpen(slot, conditions)) continue;
      // A further condition can do no more than take away every harm.
      const least = standing ? -bits : this.prices.ofFrame(conditions, slot) - frame + 1;
      if (loss * harm <= bit * least || gain - bit * (bits + least) <= this.best) continue;
      for (const pick of this.picks(conditions, slot, rows, parent))
        if (pick.gain - bit * (bits + least) > this.best && (standing || pick.harm < harm))
          children.push(this.note(withCondition(conditions, slot, pick.tests), pick));
    }
    return children;
  }

  /** Chooses each condition again, given the others, until none improves. */
  private polish(start: PartialEnvironment): PartialEnvironment {
    let current = start;
    for (let improved = true; improved; ) {
      improved = false;
      for (const slot of this.question.slots) {
        // A place that only leads up to another is written `[]`, and `C` or `V` may be cheaper.
        const leads = !current.conditions[slot] && current.conditions[NEARER.indexOf(slot)];
        if (!current.conditions[slot] && !leads) continue;
        const others = withCondition(current.conditions, slot, undefined);
        const without = this.measure(others, !this.given[slot]);
        const rivals = this.picks(others, slot, this.rowsOf(others), without).map((pick) =>
          this.note(withCondition(others, slot, pick.tests), pick),
        );
        if (!this.given[slot]) rivals.push(without);
        for (const rival of rivals)
          if (rival.worth > current.worth + 1e-9) [current, improved] = [rival, true];
      }
    }
    return current;
  }

  private isOpen(slot: number, conditions: Conditions): boolean {
    const { reach, nth } = SLOTS[slot]!;
    if (EXCLUDED[slot]!.some((other) => conditions[other])) return false;
    // Stretches are many, so they are asked about only once the target has thinned the sites.
    if (reach === "anywhere") return conditions[TARGET] !== undefined;
    const nearest = conditions[NEAREST[slot]!];
    if (reach === "vowel")
      return (
        (nth === 1 || !!conditions[NEARER[slot]!]) && !nearest?.some(({ only }) => only !== "consonants")
      );
    if (reach !== "segment" || nth < 2) return true;
    return (
      (nth === 2 || !!conditions[NEARER[slot]!]) && !conditions[NEARER[slot]!]?.includes(this.catalogue.edge)
    );
  }

  private picks(
    conditions: Conditions,
    slot: number,
    rows: readonly number[],
    whole: LearnedEnvironment,
  ): Pick[] {
    const { catalogue, question, tally } = this;
    const { reach, nth } = SLOTS[slot]!;
    const { vowel, consonant, any, stressTests } = catalogue;
    // `_ C C* V` says what the two slots say only if the nearer one holds no vowel.
    const beforeVowel = reach === "segment" && nth === 1 && conditions[VOWEL_SLOTS[slot]!];
    const featureless = catalogue.prices.grammar.features === "none";
    const admits = (test: Test) => {
      if (featureless && (test === vowel || test === consonant)) return false;
      if (slot === STRESS) return stressTests.has(test);
      // The target's stress has its own slot.
      if (slot === TARGET)
        return (
          !test.namesStress && test !== any && (!question.targetKind || test.only === question.targetKind)
        );
      if (reach === "vowel") return test.only === "vowels" || test.only === "edge";
      return !beforeVowel || test.only === "consonants";
    };
    const { bit, loss, unweighed, targetBits = () => 0 } = question;
    tally.count(
      rows,
      this.column(slot),
      this.gains,
      this.harms,
      unweighed?.slot === slot ? unweighed.values : undefined,
    );
    const priceOf = slot === TARGET ? targetBits : this.prices.inSlot(slot, conditions);
    const terms = { bit, loss, siteGain: this.siteGain, priceOf, listing: DRAFTING.listingBits, admits };
    if (reach !== "exception") return tally.best(terms);
    const worst = tally.worst(terms);
    return worst
      ? [{ tests: worst.tests, gain: whole.gain - worst.gain, harm: whole.harm - worst.harm }]
      : [];
  }

  private measure(conditions: Conditions, isAnswer = true): PartialEnvironment {
    let [gain, harm] = [0, 0];
    for (const row of this.rowsOf(conditions)) {
      gain += this.gains[row]!;
      harm += this.harms[row]!;
    }
    return isAnswer
      ? this.note(conditions, { gain, harm })
      : { conditions, gain, harm, precision: 0, bits: 0, worth: 0, key: "" };
  }

  private note(conditions: Conditions, sums: { gain: number; harm: number }): PartialEnvironment {
    const key = keyOf(conditions);
    let found = this.found.get(key);
    if (!found) {
      const { bit, loss, targetBits } = this.question;
      const [gain, harm] = [Math.round(sums.gain * 1024) / 1024, Math.round(sums.harm * 1024) / 1024];
      let bits = this.prices.ofConditions(conditions);
      if (targetBits) for (const test of conditions[TARGET] ?? []) bits += targetBits(test);
      found = {
        conditions,
        gain,
        harm,
        precision: gain / (gain + harm * this.siteGain),
        bits,
        worth: gain - loss * harm - bit * bits,
        key,
      };
      this.found.set(key, found);
      this.best = Math.max(this.best, found.worth);
    }
    return found;
  }

  private column(slot: number): number[] {
    // An exception looks at the nearest segment.
    const read = SLOTS[slot]!.reach === "exception" ? NEAREST[slot]! : slot === STRESS ? TARGET : slot;
    if (!this.columns[read]) {
      const { sites, catalogue } = this;
      const column: number[] = [];
      for (let row = 0; row < sites.length; row++) column.push(valueAt(sites[row]!, SLOTS[read]!, catalogue));
      this.columns[read] = column;
    }
    return this.columns[read];
  }

  /** The sites that meet some conditions. Those that meet all but the last are most often known already. */
  private rowsOf(conditions: Conditions): number[] {
    let key = "";
    let rows = this.rows.get(key)!;
    for (let slot = 0; slot < conditions.length; slot++) {
      const tests = conditions[slot];
      if (!tests) continue;
      for (const test of tests) key += String.fromCharCode(slot, test.index);
      const narrowed: number[] = this.rows.get(key) ?? this.passing(rows, slot, tests);
      this.rows.set(key, narrowed);
      rows = narrowed;
    }
    return rows;
  }

  private passing(rows: readonly number[], slot: number, tests: readonly Test[]): number[] {
    const column = this.column(slot);
    const wanted = SLOTS[slot]!.reach !== "exception";
    const kept: number[] = [];
    for (const row of rows) {
      let passes = false;
      for (let at = 0; at < tests.length && !passes; at++)
        passes = this.catalogue.passes(tests[at]!, column[row]!);
      if (passes === wanted) kept.push(row);
    }
    return kept;
  }
}

/** The targets and environments that were tried for some sites, those worth most first. */
export const learnEnvironments = (sites: readonly Site[], catalogue: Catalogue, question: Question) =>
  new Separation(sites, catalogue, question).search();
