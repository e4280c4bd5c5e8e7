import type { PlaceKind } from "../prior/environment-prices.ts";
import { remember } from "../remember.ts";
import type { Catalogue, Test } from "./catalogue.ts";
import {
  type Conditions,
  environmentFor,
  POSITION,
  SLOTS,
  STRESS,
  slotAt,
  soundsOfTests,
  TARGET,
} from "./slots.ts";

const [RIGHT, LEFT] = [slotAt("right", "segment", 1), slotAt("left", "segment", 1)];

const KINDS = SLOTS.map(({ side, reach, nth, syllabic }): PlaceKind => {
  if (syllabic) return "syllable";
  if (reach === "vowel") return "vowel";
  return reach === "segment" && nth === 1 ? side : "far";
});

const isBeforeVowel = (conditions: Conditions) =>
  conditions[RIGHT]?.every(({ only }) => only === "vowels") ?? false;

const kindOf = (slot: number, conditions: Conditions) =>
  slot === LEFT && isBeforeVowel(conditions) ? "between" : KINDS[slot]!;

/** The price list's own figures for the environments of one kind of change, taken apart by slot and remembered. */
export class ConditionPrices {
  private static readonly known = new WeakMap<Catalogue, Map<string, ConditionPrices>>();
  private readonly frames = new Map<number, number>();
  private readonly tables = new Map<PlaceKind, number[]>();

  private constructor(
    private readonly catalogue: Catalogue,
    private readonly cues: readonly string[],
  ) {}

  static of(catalogue: Catalogue, cues: readonly string[]): ConditionPrices {
    const known = remember(ConditionPrices.known, catalogue, () => new Map());
    return remember(known, cues.join(), () => new ConditionPrices(catalogue, cues));
  }

  /** All but the target's sounds. */
  ofConditions(conditions: Conditions): number {
    let bits = this.ofFrame(conditions);
    for (let slot = STRESS + 1; slot < conditions.length; slot++) {
      const tests = conditions[slot];
      if (tests) bits += this.ofTests(slot, tests, conditions);
    }
    return bits;
  }

  /** What it takes to say which slots are filled, with one more if `also` is given. */
  ofFrame(conditions: Conditions, also = -1): number {
    const beforeVowel = isBeforeVowel(conditions);
    let mask = 0;
    for (let slot = STRESS; slot < SLOTS.length; slot++)
      if (conditions[slot] || slot === also) mask |= 1 << slot;
    const key = mask | Number(beforeVowel);
    let bits = this.frames.get(key);
    if (bits === undefined) {
      const { catalogue } = this;
      const { prices, vowel, consonant } = catalogue;
      const sample = SLOTS.map(({ reach }, slot) => {
        if (slot === TARGET || !(mask & (1 << slot))) return undefined;
        if (slot === POSITION) return [catalogue.tests.find(({ position }) => position === "open")!];
        return [reach === "vowel" || (slot === RIGHT && beforeVowel) ? vowel : consonant];
      });
      bits = prices.environments.ofConditions(
        { target: [], change: [], ...environmentFor(sample, catalogue) },
        this.cues,
      );
      if (sample[STRESS]) bits += Math.log2(Math.max(2, prices.stresses.length));
      for (let slot = STRESS + 1; slot < sample.length; slot++)
        if (sample[slot]) bits -= this.ofTests(slot, sample[slot]!, sample);
      this.frames.set(key, bits);
    }
    return bits;
  }

  ofTests(slot: number, tests: readonly Test[], conditions: Conditions): number {
    if (slot === STRESS || slot === POSITION) return 0;
    const kind = kindOf(slot, conditions);
    const { environments } = this.catalogue.prices;
    if (tests.length > 1) return environments.ofTests(kind, soundsOfTests(tests), this.cues);
    const table = remember(this.tables, kind, () => []);
    const { index, anyOf } = tests[0]!;
    while (table.length <= index) table.push(-1);
    if (table[index]! < 0) table[index] = environments.ofTests(kind, anyOf, this.cues);
    return table[index]!;
  }

  /** The price of each single test in a slot. */
  inSlot(slot: number, conditions: Conditions): (test: Test) => number {
    if (slot === STRESS || slot === POSITION) return () => 0;
    const table = remember(this.tables, kindOf(slot, conditions), () => []);
    return (test) => {
      const bits = test.index < table.length ? table[test.index]! : -1;
      return bits >= 0 ? bits : this.ofTests(slot, [test], conditions);
    };
  }
}
