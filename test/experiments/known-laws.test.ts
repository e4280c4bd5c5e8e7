import { expect, it } from "vitest";
import { Dice } from "../../src/experiments/dice.ts";
import { sampledCascades, singleLaws } from "../../src/experiments/known-laws.ts";
import { isChanged, type Problem } from "../../src/experiments/problem.ts";
import { spaced } from "../../src/phonology/word.ts";
import { compileCascade } from "../../src/rules/cascade.ts";
import { printRule } from "../../src/rules/print.ts";
import type { Rule } from "../../src/rules/rule.ts";
import { parseRuleFile } from "../../src/rules/rule-file.ts";

const syllables = [..."ptkmnlsh"].flatMap((onset) => [..."aiu"].map((vowel) => [onset, vowel]));
const WORDS = syllables.flatMap((first) => syllables.map((second) => [...first, ...second]));
const LAWS = [
  "t > c / _ i",
  "c > ʃ",
  "x > h",
  "u > o / m _ #",
  "h > ∅ / # _ a",
  "l > r / a _ a",
  "p > f / _ u",
];
const FILE = parseRuleFile(LAWS.join("\n"));

const printed = (laws: readonly Rule[]) => laws.map((law) => printRule(law));
const changedIn = ({ pairs, reading }: Problem) => pairs.filter((pair) => isChanged(pair, reading));

it("makes a task of each law that changes a protoform, and names the others", () => {
  const { problems, idle } = singleLaws(FILE, WORDS, new Dice(0));
  expect(printed(idle)).toEqual(["c > ʃ", "x > h"]);
  expect(problems.map((problem) => [problem.pairs.length, changedIn(problem).length])).toEqual(
    [25, 24, 24, 8, 25].map((changed) => [50, changed]),
  );
});

it("prefers unchanged words that show where the law does not apply", () => {
  const { pairs } = singleLaws(FILE, WORDS, new Dice(0)).problems[0]!;
  expect(pairs.filter(({ protoform }) => !protoform.includes("t"))).toEqual([]);
});

it("samples five laws in order, each at work in 50 words of which half stay as they are", () => {
  const { problems, idle } = sampledCascades(FILE, WORDS, { count: 10, size: 5 }, new Dice(0));
  expect(printed(idle)).toEqual(["x > h"]);
  expect(problems).toHaveLength(10);
  for (const problem of problems) {
    const { laws, pairs } = problem;
    expect(printed(laws)).toEqual(LAWS.filter((law) => printed(laws).includes(law)));
    expect([laws.length, pairs.length, changedIn(problem).length]).toEqual([5, 50, 25]);
    const reflexes = (cascade: readonly Rule[]) =>
      pairs.map(({ protoform }) => spaced(compileCascade(cascade).apply(protoform)));
    expect(reflexes(laws)).toEqual(pairs.map(({ reflex }) => spaced(reflex)));
    for (const law of laws)
      expect(reflexes(laws.filter((other) => other !== law))).not.toEqual(reflexes(laws));
  }
});

it("refuses cascades that the laws or the words cannot supply", () => {
  expect(() => sampledCascades(FILE, WORDS, { count: 1, size: 7 }, new Dice(0))).toThrow("only 6 change");
  const sweeping = parseRuleFile("V > ə\nC > t");
  expect(() => sampledCascades(sweeping, WORDS.slice(0, 20), { count: 1, size: 2 }, new Dice(0))).toThrow(
    "leave enough others",
  );
});
