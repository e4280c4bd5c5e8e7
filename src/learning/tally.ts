import { DRAFTING } from "../tuning.ts";
import { type Catalogue, EDGE, NOTHING, type Test } from "./catalogue.ts";

/** The tests for one slot, of which one must pass, with what the sites that pass would gain and harm. */
export interface Pick {
  readonly tests: readonly Test[];
  readonly gain: number;
  readonly harm: number;
}

export interface Terms {
  /** What one bit of the law costs, in the unit of the gains. */
  readonly bit: number;
  /** What one unit of harm loses. */
  readonly loss: number;
  /** What one site gains, on average. */
  readonly siteGain: number;
  readonly priceOf: (test: Test) => number;
  /** What each further member of a list adds, beside its own price. */
  readonly listing: number;
  readonly admits: (test: Test) => boolean;
}

/** What the sites that a condition lets through promise, if further conditions can part the good from the bad. */
export const promiseOf = (gain: number, harm: number, siteGain: number): number =>
  gain - (gain / siteGain) * Math.log2(1 + (harm * siteGain) / gain);

const TIE = 1e-9;

const byName = (a: Test, b: Test) => (a.name < b.name ? -1 : 1);

const roomFor = (sums: Float64Array<ArrayBuffer>, size: number) =>
  sums.length < size ? new Float64Array(2 * size) : sums;

/** Sums the gains and harms of sites by the value in one slot, and finds the tests that part them best. */
export class Tally {
  private readonly values: number[] = [];
  private gains = new Float64Array(0);
  private harms = new Float64Array(0);
  /** The tests that let some gain through. */
  private readonly gaining: number[] = [];
  /** For each value, the numbers of the tests that it passes. */
  private readonly indexes: (Uint16Array | undefined)[] = [];
  private testGains = new Float64Array(0);
  private testHarms = new Float64Array(0);

  constructor(private readonly catalogue: Catalogue) {}

  /** `barred` are values that no test may let through. */
  count(
    rows: readonly number[],
    column: readonly number[],
    siteGains: readonly number[],
    siteHarms: readonly number[],
    barred?: readonly number[],
  ): void {
    const { values, catalogue } = this;
    for (const value of values) this.gains[value] = this.harms[value] = 0;
    values.length = 0;
    this.gains = roomFor(this.gains, catalogue.values);
    this.harms = roomFor(this.harms, catalogue.values);
    const { gains, harms } = this;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i]!;
      const value = column[row]!;
      if (value === NOTHING) continue;
      if (gains[value] === 0 && harms[value] === 0) values.push(value);
      gains[value]! += siteGains[row]!;
      harms[value]! += siteHarms[row]!;
    }
    for (const value of barred ?? []) {
      values.push(value);
      harms[value] = 1e9;
    }
  }

  /** The class or list that is worth most as it is, and the class that promises most. */
  best(terms: Terms): Pick[] {
    this.sumByTest();
    const { testGains, testHarms, catalogue } = this;
    const { bit, loss, siteGain, priceOf, admits } = terms;
    const [edgeGain, edgeHarm] = [this.gains[EDGE]!, this.harms[EDGE]!];
    let [worthiest, likeliest]: (Test | undefined)[] = [];
    let [mostWorth, mostPromise, withEdge] = [-Infinity, -Infinity, false];
    for (const index of this.gaining) {
      const test = catalogue.tests[index]!;
      const gain = testGains[index]!;
      const harm = testHarms[index]!;
      const mayWin = gain - loss * harm > mostWorth - TIE || gain + edgeGain > mostPromise - TIE;
      if (!mayWin || harm >= 1e9 || !admits(test)) continue;
      const price = bit * priceOf(test);
      const worth = gain - loss * harm - price;
      if (worth > mostWorth + TIE || (worth > mostWorth - TIE && test.name < worthiest!.name))
        [worthiest, mostWorth] = [test, worth];
      if (gain + edgeGain - price <= mostPromise - TIE) continue;
      const alone = promiseOf(gain, harm, siteGain) - price;
      const joined =
        edgeGain > 0 && test !== catalogue.edge
          ? promiseOf(gain + edgeGain, harm + edgeHarm, siteGain) - price - bit * DRAFTING.listingBits
          : -Infinity;
      const promise = Math.max(alone, joined);
      if (promise > mostPromise + TIE || (promise > mostPromise - TIE && test.name < likeliest!.name))
        [likeliest, mostPromise, withEdge] = [test, promise, joined > alone];
    }
    if (!worthiest || !likeliest) return [];
    const pickOf = (test: Test): Pick => ({
      tests: [test],
      gain: testGains[test.index]!,
      harm: testHarms[test.index]!,
    });
    const hopeful = pickOf(likeliest);
    return [
      this.withMembers(pickOf(worthiest), terms),
      withEdge
        ? { tests: [likeliest, catalogue.edge], gain: hopeful.gain + edgeGain, harm: hopeful.harm + edgeHarm }
        : hopeful,
      ...(worthiest === likeliest ? [] : [this.withMembers(hopeful, terms)]),
    ];
  }

  /** The test whose sites it pays most to leave out, with the gain and the harm that they have. */
  worst({ bit, loss, priceOf, admits }: Terms): Pick | undefined {
    this.sumByTest();
    let [worst, most]: [Test | undefined, number] = [undefined, 0];
    for (const test of this.catalogue.tests) {
      const saved = loss * this.testHarms[test.index]! - this.testGains[test.index]!;
      if (saved <= most || !admits(test)) continue;
      const worth = saved - bit * priceOf(test);
      if (worth > most + TIE || (worth > most - TIE && worst && test.name < worst.name))
        [worst, most] = [test, worth];
    }
    return (
      worst && { tests: [worst], gain: this.testGains[worst.index]!, harm: this.testHarms[worst.index]! }
    );
  }

  private sumByTest(): void {
    const { values, catalogue, gains, harms, gaining } = this;
    for (const value of values)
      this.indexes[value] ??= Uint16Array.from(catalogue.testsPassedBy(value), ({ index }) => index);
    const size = catalogue.tests.length;
    this.testGains = roomFor(this.testGains, size).fill(0, 0, size);
    this.testHarms = roomFor(this.testHarms, size).fill(0, 0, size);
    const { testGains, testHarms } = this;
    gaining.length = 0;
    for (const value of values) {
      const gain = gains[value]!;
      const harm = harms[value]!;
      const passed = this.indexes[value]!;
      if (harm > 0) for (let i = 0; i < passed.length; i++) testHarms[passed[i]!]! += harm;
      if (gain > 0)
        for (let i = 0; i < passed.length; i++) {
          const test = passed[i]!;
          if (testGains[test] === 0) gaining.push(test);
          testGains[test]! += gain;
        }
    }
  }

  /** Adds each sound, or the edge, whose sites pay for naming it. */
  private withMembers(pick: Pick, { bit, loss, priceOf, listing, admits }: Terms): Pick {
    const { catalogue, gains, harms } = this;
    const [first] = pick.tests as [Test];
    if (first === catalogue.any || first.anyOf.length !== 1 || first.only === "position") return pick;
    let { gain, harm } = pick;
    const members: Test[] = [];
    for (const value of this.values) {
      if (gains[value]! <= loss * harms[value]! || catalogue.passes(first, value)) continue;
      const member = catalogue.literalFor(value);
      if (!member || members.includes(member) || !admits(member)) continue;
      let [more, less] = [0, 0];
      for (const other of this.values) {
        if (member.passing[other] !== 1 || catalogue.passes(first, other)) continue;
        more += gains[other]!;
        less += harms[other]!;
      }
      if (
        more - loss * less <=
        bit * (member === catalogue.edge ? DRAFTING.listingBits : priceOf(member) + listing)
      )
        continue;
      members.push(member);
      gain += more;
      harm += less;
    }
    return members.length === 0 ? pick : { tests: [first, ...members].sort(byName), gain, harm };
  }
}
