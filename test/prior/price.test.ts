import { expect, test } from "vitest";
import { Grammar } from "../../src/prior/grammar.ts";
import { priorFor } from "../../src/prior/learn.ts";
import { PriceList } from "../../src/prior/price.ts";
import { FLAT_PRIOR, type Prior } from "../../src/prior/prior.ts";
import { parseRule } from "../../src/rules/parse.ts";

const SOUNDS = [..."ptkbshmnlaiu", "t͡ʃ"];
const pricesUnder = (prior?: Prior) => new PriceList(Grammar.parse({ prior }), SOUNDS);
const own = pricesUnder();
const bits = (law: string, prices = own) => prices.ofRule(parseRule(law));

const PLACES = ["", "#", "V", "C", "[+nasal]", "[-son]", "{p, t}", ..."tnai"];
const ENVIRONMENTS = PLACES.flatMap((left) => PLACES.map((right) => parseRule(`a > e / ${left} _ ${right}`)));
const CHANGES = ["∅", "V", "C", "[-son]", "{p, t}", ...SOUNDS].flatMap((from) =>
  ["∅", ...SOUNDS].filter((to) => to !== from).map((to) => parseRule(`${from} > ${to} / a _`)),
);
const habit = { rules: Array(50).fill(parseRule("s > h / V _ V")), language: { segments: SOUNDS } };

test.each([
  ["Verner's own prior", undefined, 0.05],
  ["a flat prior", FLAT_PRIOR, 0.001],
  ["a prior that is sure of one law", priorFor({ groups: [[habit]] }), 0.5],
])("under %s the chances of all the short laws of a language sum to at most 1", (_, prior, least) => {
  const prices = pricesUnder(prior);
  let sum = 0;
  for (const { target, change } of CHANGES) {
    const { bits, cues } = prices.rewritingOf({ target, change });
    for (const { left, right } of ENVIRONMENTS)
      sum += 2 ** -(bits + prices.environments.ofConditions({ target, change, left, right }, cues));
  }
  expect(sum).toBeLessThanOrEqual(1);
  expect(sum).toBeGreaterThan(least);
});

test.each([
  ["k > t͡ʃ / _ i", "t͡ʃ > k / _ i"],
  ["s > h", "h > s"],
  ["p > b / V _ V", "b > p / V _ V"],
  ["b > p / _ #", "p > b / _ #"],
])("%s is cheaper than its reverse, but not under a flat prior", (law, reverse) => {
  expect(bits(law)).toBeLessThan(bits(reverse) - 1);
  const flat = pricesUnder(FLAT_PRIOR);
  expect(bits(law, flat)).toBeCloseTo(bits(reverse, flat));
});

test.each([
  ["a near sound", "p > b", "p > l"],
  ["a vowel that accounts for the change", "k > t͡ʃ / _ i", "k > t͡ʃ / _ u"],
  ["a consonant that accounts for the change", "n > m / _ p", "n > m / _ t"],
  ["a near neighbour", "t > s / _ i", "t > s / _ [] [] i"],
  ["a natural class", "a > ∅ / _ [+nasal]", "a > ∅ / _ {k, n}"],
])("%s makes a law cheaper", (_, cheap, dear) => expect(bits(cheap)).toBeLessThan(bits(dear)));
