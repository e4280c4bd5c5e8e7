import { expect, test } from "vitest";
import { Grammar } from "../../src/objective/grammar.ts";
import { PriceList } from "../../src/objective/price.ts";
import { parseRule } from "../../src/rules/parse.ts";

const SOUNDS = [..."ptkbsmnlaiu"];
const prices = new PriceList(Grammar.parse({}), [SOUNDS]);
const bits = (law: string) => prices.ofRule(parseRule(law));

test("the chances of all the short laws of a language add up to less than 1, and not to far less", () => {
  const places = ["", "#", "V", "C", "[+nasal]", "[-son]", ...SOUNDS];
  let sum = 0;
  for (const from of ["∅", "V", "C", ...SOUNDS])
    for (const to of ["∅", ...SOUNDS].filter((other) => other !== from))
      for (const left of places)
        for (const right of places)
          sum += 2 ** -bits(`${from} > ${to}${left || right ? ` / ${left} _ ${right}` : ""}`);
  expect(sum).toBeLessThan(1);
  expect(sum).toBeGreaterThan(0.05);
});

test.each([
  ["a near sound", "p > b", "p > l"],
  ["a neighbour that accounts for the change", "n > m / _ p", "n > m / _ t"],
  ["a near neighbour", "t > s / _ i", "t > s / _ [] [] i"],
  ["a natural class", "a > ∅ / _ [+nasal]", "a > ∅ / _ {k, n}"],
])("%s makes a law cheaper", (_, cheap, dear) => expect(bits(cheap)).toBeLessThan(bits(dear)));
