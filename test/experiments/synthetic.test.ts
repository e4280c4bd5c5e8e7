import { describe, expect, it } from "vitest";
import { readForms } from "../../host/word-files.ts";
import { Dice, times } from "../../src/experiments/dice.ts";
import { lingProblems, randomFate, randomFeatures, randomLength } from "../../src/experiments/ling.ts";
import { coinerLike, coinFreely } from "../../src/experiments/nonce-words.ts";
import { PHONES } from "../../src/experiments/phones.ts";
import { isChanged } from "../../src/experiments/problem.ts";
import { smpLaw, smpProblems } from "../../src/experiments/smp.ts";
import { DEFAULT_READING } from "../../src/formats/reading.ts";
import { spaced } from "../../src/phonology/word.ts";
import { printRule } from "../../src/rules/print.ts";

/** Holds the share of the items that pass a test to a probability, within four standard errors. */
function expectShare<T>(items: readonly T[], test: (item: T) => unknown, probability: number) {
  const error = Math.sqrt((probability * (1 - probability)) / items.length);
  expect(Math.abs(items.filter(test).length / items.length - probability)).toBeLessThan(4 * error);
}

describe("SMP", () => {
  const dice = new Dice(1);
  const drawn = times(4000, () => smpLaw(PHONES, dice));

  it.each([
    [1, 0.7],
    [2, 0.2],
    [3, 0.1],
  ])("has an environment of %i phones with probability %f", (size, probability) => {
    expectShare(drawn, ({ environment }) => environment.length === size, probability);
  });

  it.each([/\/ #/, /#$/, /\/ \[\]/, /\[\]$/])("has the boundary condition %s one time in 16", (pattern) => {
    expectShare(drawn, ({ law }) => pattern.test(printRule(law)), 1 / 16);
  });

  it.each([0, 1, 2])("turns one phone into %i a third of the time", (length) => {
    const simple = drawn.filter(({ environment }) => environment.length === 1);
    expectShare(simple, ({ law }) => law.change.length === length, 1 / 3);
  });

  it("puts the environment first, last, inside and twice inside, in five words each", () => {
    for (let seed = 0; seed < 30; seed++) {
      const { law, environment } = smpLaw(PHONES, new Dice(seed));
      const { laws, pairs } = smpProblems(PHONES, new Dice(seed)).next().value;
      const sought = environment.map((phone) => `<${phone}>`).join("");
      const words = pairs.map(({ protoform }) => protoform.map((phone) => `<${phone}>`).join(""));
      expect([laws, pairs.length]).toEqual([[law], 50]);
      for (const pattern of [`^${sought}.`, `.${sought}$`, `.${sought}.`, `.${sought}.+${sought}.`])
        expect(words.filter((word) => new RegExp(pattern).test(word)).length).toBeGreaterThanOrEqual(5);
    }
  });
});

describe("LING", () => {
  it("draws lengths, requirements and changes with the stated probabilities", () => {
    const dice = new Dice(2);
    const lengths = times(4000, () => randomLength(dice));
    expectShare(lengths, (length) => length === 0, 0.5);
    expectShare(lengths, (length) => length === 1, 0.3413);
    const specs = times(4000, () => randomFeatures(dice));
    for (const value of [true, false]) expectShare(specs, ({ voice }) => voice === value, 0.1587);
    const fates = times(4000, () => randomFate(dice));
    for (const kind of ["deleted", "substituted"] as const) expectShare(fates, (fate) => fate[kind], 1 / 8);
    for (const kind of ["before", "after"] as const) expectShare(fates, (fate) => fate[kind], 1 / 16);
  });

  it("gives each language 50 protoforms and three laws, each of which changes three or more", () => {
    const stream = lingProblems([coinFreely], new Dice(3));
    const problems = times(12, () => stream.next().value);
    const lexicons = problems.map(({ pairs }) => pairs.map(({ protoform }) => spaced(protoform)));
    expect(lexicons.map((words) => new Set(words).size)).toEqual(Array(12).fill(50));
    expect(new Set(lexicons.map(String)).size).toBe(4);
    for (const { pairs, reading } of problems)
      expect(pairs.filter((pair) => isChanged(pair, reading)).length).toBeGreaterThanOrEqual(3);
  });

  it("coins words that are new, and whose neighbouring sounds all meet in real ones", async () => {
    const { forms } = await readForms("examples/hawaiian.tsv", DEFAULT_READING);
    const neighbours = (word: readonly string[]) => [...word, "#"].map((one, at) => `${word[at - 1]} ${one}`);
    const attested = new Set(forms.flatMap(neighbours));
    const coined = coinerLike(forms)(50, new Dice(4));
    expect(coined).toHaveLength(50);
    expect(coined.map(spaced).filter((word) => forms.map(spaced).includes(word))).toEqual([]);
    expect(coined.flatMap(neighbours).filter((pair) => !attested.has(pair))).toEqual([]);
  });

  it("refuses a list that is too short to coin from", () => {
    const stream = lingProblems([coinerLike([[..."pata"], [..."kumi"]])], new Dice(5));
    expect(() => stream.next()).toThrow("too short");
  });
});
