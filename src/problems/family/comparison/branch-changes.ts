import { FAMILY } from "../../../tuning.ts";
import type { Environments, Surroundings } from "./environments.ts";

/** What became of one sound at one place, on one branch. */
export interface Sighting {
  readonly to: number;
  readonly around: Surroundings;
}

/** Taken from the count of each outcome, so that a change seen once is not its own evidence. */
const DISCOUNT = 0.9;
const DEPTH = 3;
/** A change that is seen once or twice fits some test by chance. */
const FEWEST = 3;

const LOGS = [0];
export function lnFactorial(n: number): number {
  for (let next = LOGS.length; next <= n; next++) LOGS.push(LOGS[next - 1]! + Math.log(next));
  return LOGS[n]!;
}

const xLnX = (x: number) => (x > 1 ? x * Math.log(x) : 0);

/** The test that best tells the outcomes apart, if any could be worth its cost. */
export function bestTest(
  sightings: readonly Sighting[],
  counts: ReadonlyMap<number, number>,
): number | undefined {
  const totals = [...counts.values()];
  const { length } = sightings;
  const entropy = totals.reduce((sum, count) => sum - xLnX(count), xLnX(length));
  if (entropy < FAMILY.condition || totals.filter((count) => count > 1).length < 2) return undefined;
  const outcomes = [...counts.keys()];
  const passing = new Map<number, Int32Array>();
  for (const { to, around } of sightings) {
    const at = outcomes.indexOf(to);
    for (const test of around.tests)
      (passing.get(test) ?? passing.set(test, new Int32Array(totals.length)).get(test)!)[at]!++;
  }
  let [best, least]: [number | undefined, number] = [undefined, entropy - FAMILY.condition];
  for (const [test, passed] of passing) {
    let [left, inside] = [0, 0];
    for (let at = 0; at < passed.length; at++) {
      inside += passed[at]!;
      left -= xLnX(passed[at]!) + xLnX(totals[at]! - passed[at]!);
    }
    left += xLnX(inside) + xLnX(length - inside);
    if (left < least - 1e-9 && Math.min(inside, length - inside) >= FEWEST) [best, least] = [test, left];
  }
  return best;
}

/** The outcomes of one sound on one branch, divided by environment where that shortens their description. */
export class Outcomes {
  /** The length of an adaptive code for them: each kind of change is paid for once, and then goes by its rate. */
  readonly nats: number;
  readonly counts = new Map<number, number>();
  /** The commonest outcome, where more than one word shows it. */
  readonly usual: number;
  private readonly irregularity: number;
  private readonly total: number;
  private readonly split?: { readonly test: number; readonly sides: readonly [Outcomes, Outcomes] };

  constructor(from: number, sightings: readonly Sighting[], environments: Environments, depth = DEPTH) {
    const { counts } = this;
    const costs = new Map<number, number>();
    let [unchanged, uphill] = [0, 0];
    for (const { to, around } of sightings)
      if (to === from) unchanged++;
      else {
        counts.set(to, (counts.get(to) ?? 0) + 1);
        uphill += environments.uphillOf(from, to, around.position);
        costs.set(to, (costs.get(to) ?? 0) + environments.costOf(from, to, around.position));
      }
    this.total = sightings.length;
    this.nats = uphill + lnFactorial(this.total) - lnFactorial(unchanged);
    for (const [to, count] of counts) this.nats += costs.get(to)! / count - lnFactorial(count - 1);
    if (unchanged > 0) counts.set(from, unchanged);
    this.irregularity = Math.exp(-environments.irregular);
    this.nats += environments.irregular * (this.total - Math.max(0, ...counts.values()));
    this.usual = [...counts].reduce(
      (best, other) => (other[1] > best[1] ? other : best),
      [from, Math.max(1, unchanged)],
    )[0];
    const test = depth > 0 && counts.size > 1 ? bestTest(sightings, counts) : undefined;
    if (test === undefined) return;
    const side = (passes: boolean) =>
      new Outcomes(
        from,
        sightings.filter(({ around }) => around.tests.includes(test) === passes),
        environments,
        depth - 1,
      );
    const sides = [side(false), side(true)] as const;
    const nats = FAMILY.condition + sides[0].nats + sides[1].nats;
    if (nats < this.nats) [this.nats, this.split] = [nats, { test, sides }];
  }

  where(tests: readonly number[]): Outcomes {
    return this.split ? this.split.sides[Number(tests.includes(this.split.test))]!.where(tests) : this;
  }

  /** `expected` is how likely general phonology makes this outcome. */
  chanceOf(to: number, expected: number): number {
    const seen = Math.max(0, (this.counts.get(to) ?? 0) - DISCOUNT);
    const chance = (seen + (1 + DISCOUNT * this.counts.size) * expected) / (this.total + 1);
    return to === this.usual ? chance : chance * this.irregularity;
  }
}
