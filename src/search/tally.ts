import { type Catalogue, EDGE, NOTHING, type Test } from "./catalogue.ts";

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
}

const TIE = 1e-9;

/** Sums the gains and losses of sites by the value in one slot, and finds the tests that part them best. */
export class Tally {
  private readonly values: number[] = [];
  private gains = new Float64Array(0);
  private losses = new Float64Array(0);
  private readonly gaining: Test[] = [];
  private testGains = new Float64Array(0);
  private testLosses = new Float64Array(0);

  constructor(private readonly catalogue: Catalogue) {}

  /** `barred` are values that no test may let through. */
  count(rows: Int32Array, column: Int32Array, weights: Float64Array, barred: readonly number[]): void {
    const { values, catalogue } = this;
    for (const value of values) this.gains[value] = this.losses[value] = 0;
    values.length = 0;
    const room = catalogue.values;
    if (this.gains.length < room)
      [this.gains, this.losses] = [new Float64Array(room * 2), new Float64Array(room * 2)];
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
    this.sumByTest();
  }

  private sumByTest(): void {
    const { values, catalogue, gains, losses, gaining } = this;
    for (const { index } of gaining) this.testGains[index] = this.testLosses[index] = 0;
    gaining.length = 0;
    for (const value of values) catalogue.testsPassedBy(value);
    const room = catalogue.tests.length;
    if (this.testGains.length < room)
      [this.testGains, this.testLosses] = [new Float64Array(room * 2), new Float64Array(room * 2)];
    const { testGains, testLosses } = this;
    for (const value of values) {
      const gain = gains[value]!;
      if (gain > 0)
        for (const test of catalogue.testsPassedBy(value)) {
          if (testGains[test.index] === 0) gaining.push(test);
          testGains[test.index]! += gain;
        }
    }
    for (const value of values) {
      const loss = losses[value]!;
      if (loss > 0)
        for (const { index } of catalogue.testsPassedBy(value))
          if (testGains[index]! > 0) testLosses[index]! += loss;
    }
  }

  /** The best class or set, where a loss counts for `caution` of its size: less, if later slots may undo it. */
  best(terms: Terms, caution: number): Choice | undefined {
    const { testGains, testLosses } = this;
    const worth = ({ gain, loss, bits }: Choice) => gain - caution * loss - terms.bit * bits;
    let first: Test | undefined;
    let most = -Infinity;
    for (const test of this.gaining) {
      const bits = terms.asTarget ? test.targetBits : test.bits;
      const value = testGains[test.index]! - caution * testLosses[test.index]! - terms.bit * bits;
      if (value < most - TIE || !terms.admits(test)) continue;
      if (value > most + TIE || precedes(test, first!)) [first, most] = [test, value];
    }
    if (!first) return undefined;
    const bits = terms.asTarget ? first.targetBits : first.bits;
    const single = { tests: [first], bits, gain: testGains[first.index]!, loss: testLosses[first.index]! };
    const extended = this.withMembers(single, terms, caution);
    const listed = this.withMembers({ tests: [], bits: 0, gain: 0, loss: 0 }, terms, caution);
    return listed.tests.length > 1 && worth(listed) > worth(extended) + TIE ? listed : extended;
  }

  /** Adds each segment, or the edge, that the choice leaves out and that pays for being named. */
  private withMembers(choice: Choice, terms: Terms, caution: number): Choice {
    const { catalogue, gains, losses } = this;
    const [covering] = choice.tests;
    const sums = new Map<Test, [gain: number, loss: number]>();
    for (const value of this.values) {
      if (covering?.passing.has(value)) continue;
      const literal = catalogue.literalFor(value);
      if (!literal || !(this.testGains[literal.index]! > 0)) continue;
      const [gain, loss] = sums.get(literal) ?? [0, 0];
      sums.set(literal, [gain + gains[value]!, loss + losses[value]!]);
    }
    let { tests, bits, gain, loss } = choice;
    for (const [literal, [more, less]] of sums) {
      if (more - caution * less <= terms.bit * (literal.bits + terms.surcharge) || !terms.admits(literal))
        continue;
      tests = [...tests, literal];
      bits += literal.bits + (tests.length > 1 ? terms.surcharge : 0);
      gain += more;
      loss += less;
    }
    if (tests === choice.tests) return choice;
    return {
      tests: tests.toSorted((a, b) => rank(a) - rank(b) || (label(a) < label(b) ? -1 : 1)),
      bits,
      gain,
      loss,
    };
  }
}

const label = (test: Test) => JSON.stringify(test.anyOf);

/** Classes, then segments, then the edge. */
const rank = ({ anyOf, passing }: Test) => (passing.has(EDGE) ? 2 : anyOf[0]!.kind === "segment" ? 1 : 0);

/** Breaks a tie. Tests of segments are numbered as they are met, so their numbers may not decide it. */
const precedes = (a: Test, b: Test) =>
  rank(a) !== rank(b) ? rank(a) > rank(b) : rank(a) === 0 ? a.index < b.index : label(a) < label(b);
