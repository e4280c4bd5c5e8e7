import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fullEvidenceFor } from "../../src/evidence/full-evidence.ts";
import { DEFAULT_READING } from "../../src/formats/reading.ts";
import { spaced } from "../../src/phonology/word.ts";
import { applyCascade, compileCascade } from "../../src/rules/cascade.ts";
import { parseRule } from "../../src/rules/parse.ts";
import { weigh } from "./lists.ts";

const ordersOf = (cascade: string, list: string) =>
  weigh(cascade, list).orders.map((order) => `${order.first + 1} ${order.second + 1} ${order.standing}`);

describe("the relation between two laws", () => {
  it.each([
    ["feeding", "e > i; t > s / _ i", "mate masi", "m a t i"],
    ["bleeding", "i > e / _ #; t > s / _ i", "mati mate", "m a s e"],
    ["counterfeeding", "t > s / _ i; e > i", "mate mati", "m a s i"],
    ["counterbleeding", "t > s / _ i; i > ∅ / _ #", "mati mas", "m a t"],
    ["shifting", "∅ > a / _ #; ∅ > i / _ #", "mat matai", "m a t i a"],
  ])("is %s for %s", (relation, cascade, word, reversed) => {
    expect(weigh(cascade, word).orders).toMatchObject([
      { first: 0, second: 1, standing: "forced", relation, witness: 0, reversed },
    ]);
  });
});

describe("which orders are forced", () => {
  it("finds a chain shift across the laws that stand in it, and leaves those free", () => {
    const list = "ʔate ake, kutu ʔuku, laŋi lani, fale hale";
    expect(ordersOf("ʔ > ∅; ŋ > n; k > ʔ; f > h; t > k", list)).toEqual(["1 3 forced", "3 5 forced"]);
  });

  it("leaves an order free when no word of the list tells", () => {
    expect(ordersOf("e > i; t > s / _ i", "mane mani, mati masi")).toEqual([]);
  });

  it("does not blame a distant pair for what a law between them needs", () => {
    expect(ordersOf("f > h; e > i; t > s / _ i", "fate hasi")).toEqual(["2 3 forced"]);
  });

  it("disputes an order whose reverse fits better", () => {
    const { orders } = weigh("t > k; k > ʔ", "mata maka, tolu kolu, ika iʔa");
    expect(orders).toMatchObject([{ standing: "disputed", against: [0, 1], reversed: "m a k a" }]);
  });

  it("does not call an order forced when either of two laws would do", () => {
    const cascade = "a > e; i > o; t > s / a _ i";
    expect(ordersOf(cascade, "mati meto")).toEqual(["1 3 replaceable"]);
  });

  it("does not call an order forced when a law only has to keep out from between two others", () => {
    const cascade = "u > k / _ t; k > a / _ t; k > p / # _";
    expect(ordersOf(cascade, "util atil, kalo palo")).toEqual(["1 2 forced", "2 3 replaceable"]);
  });

  it("does not call a law free because another has already done its work", () => {
    expect(ordersOf("p > ∅; u > p; u > p / a _", "mault maplt")).toEqual(["1 2 forced", "1 3 forced"]);
  });

  it("takes no witness from a pair that is not cognate", () => {
    expect(ordersOf("e > i; t > s / _ i", "mane mani, mati masi, pulukate wonsoŋosi")).toEqual([]);
  });

  it("agrees with trying every order of random cascades, in 98 cases of 100", () => {
    const sound = fc.constantFrom(..."ptkaiu");
    const side = fc.constantFrom("", "", "a", "i", "t", "#");
    const law = fc
      .tuple(sound, fc.oneof(sound, fc.constant("∅")), side, side)
      .map(([from, to, left, right]) =>
        parseRule(`${from} > ${to}${left || right ? ` / ${left} _ ${right}` : ""}`),
      );
    const words = fc.array(fc.array(sound, { minLength: 3, maxLength: 6 }), { minLength: 25, maxLength: 25 });
    const permutations = (items: number[]): number[][] =>
      items.length === 0
        ? [[]]
        : items.flatMap((item) =>
            permutations(items.filter((other) => other !== item)).map((rest) => [item, ...rest]),
          );
    const cases = fc.sample(fc.tuple(fc.array(law, { minLength: 4, maxLength: 4 }), words), {
      seed: 1,
      numRuns: 150,
    });
    let [forced, notForced, notFree] = [0, 0, 0];
    for (const [rules, protoforms] of cases) {
      const pairs = protoforms.map((protoform) => ({ protoform, reflex: applyCascade(rules, protoform) }));
      const { orders } = fullEvidenceFor(rules, pairs, DEFAULT_READING);
      const tried = permutations([0, 1, 2, 3]).map((places) => {
        const cascade = compileCascade(places.map((at) => rules[at]!));
        return {
          reversed: orders.filter(({ first, second }) => places.indexOf(first) > places.indexOf(second)),
          works: pairs.every(({ protoform, reflex }) => spaced(cascade.apply(protoform)) === spaced(reflex)),
        };
      });
      notFree += Number(tried.some(({ reversed, works }) => reversed.length === 0 && !works));
      for (const order of orders.filter(({ standing }) => standing === "forced")) {
        forced++;
        notForced += Number(tried.some(({ reversed, works }) => works && reversed.includes(order)));
      }
    }
    // Laws are tried in pairs, so what only three of them show together can be missed.
    expect(forced).toBeGreaterThan(60);
    expect(notForced).toBeLessThanOrEqual(0.02 * forced);
    expect(notFree).toBeLessThanOrEqual(0.02 * cases.length);
  });
});
