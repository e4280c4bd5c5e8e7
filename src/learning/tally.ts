import { inChartOrder } from "../phonology/chart-order.ts";
import { LAW } from "../tuning.ts";
import { type Catalogue, NOTHING, type Test } from "./catalogue.ts";

/** The tests for one slot, of which one must pass, with what the sites that pass would gain and lose. */
export interface Choice {
  readonly tests: readonly Test[];
  readonly bits: number;
  readonly gain: number;
  readonly loss: number;
}

export interface Terms {
  /** What one bit of the law costs, in the unit of the gains. */
  readonly bit: number;
  readonly admits: (test: Test) => boolean;
  readonly asTarget: boolean;
  /** What each further member of a set costs beside its name. */
  readonly surcharge: number;
  /** The same, but not for the edge. */
  readonly listing: number;
  /** The most members of a set. */
  readonly mostListed: number;
}

/** The members of a set are in no order, which saves about a bit on each. */
export const FURTHER_MEMBER = LAW.member - 1;

const TIE = 1e-9;
const NO_TESTS: Choice = { tests: [], bits: 0, gain: 0, loss: 0 };

/** Classes, then segments, then the edge. */
const rank = ({ anyOf }: Test) =>
  anyOf.length !== 1 ? 0 : anyOf[0]!.kind === "edge" ? 2 : anyOf[0]!.kind === "segment" ? 1 : 0;

const segmentOf = ({ anyOf: [first] }: Test) => (first?.kind === "segment" ? first.segment : "");

/** Breaks a tie. Tests of segments are numbered as they are met, so their numbers may not decide it. */
const precedes = (a: Test, b: Test) =>
  rank(a) !== rank(b) ? rank(a) > rank(b) : rank(a) === 0 ? a.index < b.index : a.name < b.name;

const roomFor = (sums: Float64Array<ArrayBuffer>, size: number) =>
  sums.length < size ? new Float64Array(2 * size) : sums;

/** Sums the gains and losses of sites by the value in one slot, and finds the tests that part them best. */
export class Tally {
  private readonly values: number[] = [];
  private gains = new Float64Array(0);
  private losses = new Float64Array(0);
  /** The tests that let some gain through. */
  private readonly gaining: Test[] = [];
  /** For each value, the numbers of the tests that it passes. */
  private readonly indexes: (Uint16Array | undefined)[] = [];
  private isSummed = false;
  private testGains = new Float64Array(0);
  private testLosses = new Float64Array(0);

  constructor(private readonly catalogue: Catalogue) {}

  /** `barred` are values that no test may let through. */
  count(rows: Int32Array, column: Int32Array, weights: Float64Array, barred: readonly number[]): void {
    const { values, catalogue } = this;
    for (const value of values) this.gains[value] = this.losses[value] = 0;
    values.length = 0;
    this.gains = roomFor(this.gains, catalogue.values);
    this.losses = roomFor(this.losses, catalogue.values);
    const { gains, losses } = this;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i]!;
      const value = column[row]!;
      const weight = weights[row]!;
      if (value === NOTHING) continue;
      if (gains[value] === 0 && losses[value] === 0) values.push(value);
      if (weight > 0) gains[value]! += weight;
      else losses[value]! -= weight;
    }
    for (const value of barred) {
      values.push(value);
      losses[value] = 1e9;
    }
    this.isSummed = false;
  }

  /** No choice of tests can be worth more than this, before its price. */
  bound(caution: number): number {
    let sum = 0;
    for (const value of this.values) sum += Math.max(0, this.gains[value]! - caution * this.losses[value]!);
    return sum;
  }

  private sumByTest(): void {
    const { values, catalogue, gains, losses, gaining } = this;
    this.isSummed = true;
    for (const value of values)
      this.indexes[value] ??= Uint16Array.from(catalogue.testsPassedBy(value), ({ index }) => index);
    this.testGains = roomFor(this.testGains, catalogue.tests.length).fill(0);
    this.testLosses = roomFor(this.testLosses, catalogue.tests.length).fill(0);
    gaining.length = 0;
    const { testGains, testLosses } = this;
    for (const value of values) {
      const gain = gains[value]!;
      const loss = losses[value]!;
      const passed = this.indexes[value]!;
      if (loss > 0) for (let i = 0; i < passed.length; i++) testLosses[passed[i]!]! += loss;
      if (gain > 0)
        for (let i = 0; i < passed.length; i++) {
          const test = passed[i]!;
          if (testGains[test] === 0) gaining.push(catalogue.tests[test]!);
          testGains[test]! += gain;
        }
    }
  }

  /** The best class or set, where a loss counts for `caution` of its size: less, if later slots may undo it. */
  best(terms: Terms, caution: number): Choice | undefined {
    if (!this.isSummed) this.sumByTest();
    const { testGains, testLosses, gaining } = this;
    const { asTarget, bit } = terms;
    let first: Test | undefined;
    let most = -Infinity;
    const members: Test[] = [];
    for (let i = 0; i < gaining.length; i++) {
      const test = gaining[i]!;
      const gain = testGains[test.index]!;
      const value = gain - caution * testLosses[test.index]! - bit * (asTarget ? test.targetBits : test.bits);
      if (test.isMember && value > 0 && terms.admits(test)) members.push(test);
      if (value < most - TIE || !terms.admits(test)) continue;
      if (value > most + TIE || precedes(test, first!)) [first, most] = [test, value];
    }
    if (!first) return undefined;
    const bits = asTarget ? first.targetBits : first.bits;
    const single = { tests: [first], bits, gain: testGains[first.index]!, loss: testLosses[first.index]! };
    if (members.length === 0 || (members.length === 1 && members[0] === first)) return single;
    const extended =
      first === this.catalogue.any ? single : this.withMembers(single, members, terms, caution);
    if (first.isMember) return extended;
    const listed = this.withMembers(NO_TESTS, members, terms, caution);
    const worth = (choice: Choice) => choice.gain - caution * choice.loss - bit * choice.bits;
    return listed.tests.length > 1 && worth(listed) > worth(extended) + TIE ? listed : extended;
  }

  /** Adds each segment, or the edge, that the choice leaves out and that pays for being named. */
  private withMembers(choice: Choice, members: readonly Test[], terms: Terms, caution: number): Choice {
    const [covering] = choice.tests;
    let { tests, bits, gain, loss } = choice;
    const priceOf = (member: Test) =>
      (terms.asTarget ? member.targetBits : member.bits) +
      FURTHER_MEMBER +
      terms.surcharge +
      (member.only === "edge" ? 0 : terms.listing);
    const additions = members.flatMap((member) => {
      let [more, less] = [0, 0];
      for (const value of member.passing) {
        if (covering?.passing.has(value)) continue;
        more += this.gains[value] ?? 0;
        less += this.losses[value] ?? 0;
      }
      const worth = more - caution * less - terms.bit * priceOf(member);
      return worth > TIE ? { member, more, less, worth } : [];
    });
    additions.sort((a, b) =>
      Math.abs(b.worth - a.worth) > TIE ? b.worth - a.worth : precedes(a.member, b.member) ? -1 : 1,
    );
    const isLiteral = !covering || covering.isMember;
    for (const { member, more, less } of additions.slice(
      0,
      isLiteral ? terms.mostListed - tests.length : terms.mostListed - 1,
    )) {
      bits += tests.length === 0 ? member.bits : priceOf(member);
      tests = [...tests, member];
      gain += more;
      loss += less;
    }
    if (tests === choice.tests) return choice;
    return {
      tests: tests.toSorted((a, b) => rank(a) - rank(b) || inChartOrder(segmentOf(a), segmentOf(b))),
      bits,
      gain,
      loss,
    };
  }
}
