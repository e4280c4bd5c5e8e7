import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Catalogue, FIRST_SEGMENT } from "../../src/learning/catalogue.ts";
import { learnEnvironments } from "../../src/learning/environment.ts";
import { operation, ruleFor } from "../../src/learning/operation.ts";
import { Grammar } from "../../src/objective/grammar.ts";
import { PriceList } from "../../src/objective/price.ts";
import { Inventory } from "../../src/phonology/inventory.ts";
import { priorFor } from "../../src/prior/learn.ts";
import { type Fragment, type Prior, printShape } from "../../src/prior/prior.ts";
import { skeletonOf, suggestedEnvironments } from "../../src/prior/suggestions.ts";
import { parseRule } from "../../src/rules/parse.ts";
import { printRule } from "../../src/rules/print.ts";
import { arbitraryRule } from "../rules/arbitraries.ts";
import { sampleSize } from "../sample-size.ts";

const learned = (...cascades: string[][]) =>
  priorFor(cascades.map((laws) => laws.map((law) => parseRule(law))));
const shapes = ({ fragments }: Prior) => fragments.map(printShape);
const pricesUnder = (prior?: Prior) => new PriceList(Grammar.parse({ prior }));
const saving = (prior: Prior, law: string) =>
  pricesUnder().ofRule(parseRule(law)) - pricesUnder(prior).ofRule(parseRule(law));
const priorOf = (fragment: Omit<Fragment, "runs">): Prior => ({
  format: 1,
  runs: 2,
  laws: 2,
  fragments: [{ ...fragment, runs: 2 }],
  classes: [],
});

describe("learning", () => {
  it("keeps a whole law that two languages share", () => {
    const devoicing = "[-son] > [-voice] / _ #";
    expect(shapes(learned([devoicing, "k > ʔ"], ["s > h", devoicing]))).toEqual([devoicing]);
  });

  it("finds the process behind laws that name different sounds", () => {
    const prior = learned(["p > b / V _ V"], ["s > z / V _ V"], ["{t, k} > {d, ɡ} / V _ V"]);
    expect(shapes(prior)).toEqual(["C > [+voice] / V _ V"]);
    expect(saving(prior, "f > v / V _ V")).toBeGreaterThan(3);
    expect(saving(prior, "f > h / V _ V")).toBe(0);
  });

  it("learns nothing from what one language repeats", () => {
    const prior = learned(["p > b / V _ V", "t > d / V _ V", "k > ɡ / V _ V"], ["a > o / _ #"]);
    expect(prior).toMatchObject({ runs: 2, laws: 4, fragments: [], classes: [] });
  });

  it("makes a recurring class cheaper in any place", () => {
    const prior = learned(["[-son, +voice] > ∅ / _ #"], ["a > o / _ [-son, +voice]"]);
    expect(prior.classes.map(({ matrix }) => matrix)).toEqual(["[-son, +voice]"]);
    expect(saving(prior, "e > i / [-son, +voice] _")).toBeGreaterThan(0);
  });

  it("learns the same in any order of the runs", () => {
    const cascades = [
      ["V > ∅ / _ V", "t > s / _ i"],
      ["V > ∅ / V _", "k > s / _ i"],
      ["V > ∅ / _ V", "V > ∅ / V _"],
    ];
    expect(shapes(learned(...cascades)).length).toBeGreaterThan(1);
    expect(learned(...cascades.toReversed())).toEqual(learned(...cascades));
  });
});

describe("prices", () => {
  it("holds a fragment against the nearest places, on their own side", () => {
    const prior = priorOf({ change: "∅", left: ["#", "C"], right: [], bits: 1 });
    expect(saving(prior, "r > ∅ / # C _ V")).toBeGreaterThan(0);
    for (const law of ["r > ∅ / C _", "r > ∅ / # C V _", "r > ∅ / _ C #"]) expect(saving(prior, law)).toBe(0);
  });

  it("never raises a price, keeps every law above nothing, and learns only readable fragments", () => {
    fc.assert(
      fc.property(fc.array(arbitraryRule(), { minLength: 1, maxLength: 3 }), (laws) => {
        const prior = priorFor([laws, laws]);
        for (const fragment of prior.fragments) skeletonOf(fragment);
        for (const law of laws) {
          expect(pricesUnder(prior).ofRule(law)).toBeLessThanOrEqual(pricesUnder().ofRule(law));
          expect(pricesUnder(prior).ofRule(law)).toBeGreaterThan(0);
        }
      }),
      { seed: 1, numRuns: sampleSize(20) },
    );
  });
});

describe("suggestions", () => {
  /** What is suggested for t > d in `ata`, where `ta` and `at` keep their t if they are among the words. */
  function suggested(prior: Prior | undefined, others: string[], gain: number) {
    const inventory = new Inventory();
    const siteIn = (word: string, gain: number) => {
      const start = word.indexOf("t");
      return { word: inventory.encode([...word]), start, end: start + 1, gain };
    };
    const sites = [siteIn("ata", gain), ...others.map((word) => siteIn(word, -2))];
    const unweighed = [...inventory.encode([..."pksmnl"])].map((unit) => unit.charCodeAt(0) + FIRST_SEGMENT);
    const catalogue = new Catalogue(inventory, pricesUnder(prior));
    const voicing = operation([], [{ kind: "segment", segment: "d" }]);
    const question = { bit: 1, given: [[catalogue.literal("t")]], unweighed, count: 1 };
    const found = learnEnvironments(sites, catalogue, question);
    return suggestedEnvironments(found, voicing, sites, catalogue, question).map(({ conditions }) =>
      printRule(ruleFor(voicing, conditions, catalogue)),
    );
  }
  const lenition = priorOf({ change: "[+voice]", left: ["V"], right: ["V"], bits: 1 });

  it("offers an environment that is cheap only as a whole", () => {
    expect(suggested(lenition, ["ta", "at"], 20)).toEqual(["t > d / V _ V"]);
  });

  it("offers none without a prior, for another change, or where the law would not pay", () => {
    expect(suggested(undefined, ["ta", "at"], 20)).toEqual([]);
    expect(suggested(priorOf({ change: "∅", left: ["V"], right: ["V"], bits: 1 }), ["ta", "at"], 20)).toEqual(
      [],
    );
    expect(suggested(lenition, ["ta", "at"], 1)).toEqual([]);
  });
});
