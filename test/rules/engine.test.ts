import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Inventory } from "../../src/phonology/inventory.ts";
import { applyCascade, applyRule, compileCascade } from "../../src/rules/cascade.ts";
import { compileRule } from "../../src/rules/engine.ts";
import { parseRule } from "../../src/rules/parse.ts";
import type { Rule } from "../../src/rules/rule.ts";
import { ruleFault } from "../../src/rules/well-formed.ts";
import { sampleSize } from "../sample-size.ts";
import { arbitraryRichRule, arbitraryRule, arbitraryWord } from "./arbitraries.ts";
import { applyPlainly } from "./reference.ts";

const derived = (law: string, word: string) => applyRule(parseRule(law), word.split(" ")).join(" ");

function derives(topic: string, cases: [law: string, word: string, form: string][]) {
  describe(topic, () => {
    it.each(cases)("%s: %s becomes %s", (law, word, form) => expect(derived(law, word)).toBe(form));
  });
}

derives("sites are found on the input", [
  ["a > b / b _", "b a a a", "b b a a"],
  ["a > b / a _ a", "a a a a", "a b b a"],
  ["a a > b", "a a a", "b a"],
  ["a > a a", "a t", "a a t"],
  ["ʔ > ∅ / # _", "ʔ ʔ a", "ʔ a"],
  ["∅ > i / C _ C", "s t r a", "s i t i r a"],
  ["∅ > x", "a b", "x a x b x"],
]);

derives("environments", [
  ["l > w / _ {C, #}", "a l t a l a l", "a w t a l a w"],
  ["i > ∅ / [] [] _ #", "t i", "t i"],
  ["i > ∅ / [] [] _ #", "R a i", "R a"],
  ["a > e / _ (C) i", "a i a t i a t t i", "e i e t i a t t i"],
  ["a > e / _ C* j", "a l t j a", "e l t j a"],
  ["a > e / _ {C, #} C", "t a", "t a"],
]);

derives("outputs", [
  ["{p, t, k} > {f, ∅, t͡s j}", "p a t a k", "f a a t͡s j"],
  ["[-son] > [-voice] / _ #", "b a ʒ", "b a ʃ"],
  ["V n > [+nasal] ∅", "b o n", "b õ"],
  ["a[+long] > o", "a t aː", "a t o"],
  ["Cᵢ Cᵢ > Cᵢ", "a t t a k t a", "a t a k t a"],
  ["Vᵢ rⱼ > rⱼ Vᵢ", "b u r d", "b r u d"],
  ["∅ > Vᵢ / Vᵢ C _ #", "k i t u k", "k i t u k u"],
  ["ə > Vᵢ / _ []* Vᵢ", "t ə k i t u", "t i k i t u"],
  ["ʔ > {C, #}ᵢ / _ {C, #}ᵢ", "a ʔ t a ʔ", "a t t a"],
  ["[+nasal] > [αplace] / _ [-son, αplace]", "a n p a m k a", "a m p a ŋ k a"],
  ["V > [+hightone] / [+hightone] C* _", "k ú t a l a", "k ú t á l a"],
  ["35 > 55 / _ #", "m a 35 t i 35", "m a 35 t i 55"],
]);

derives("morpheme boundaries", [
  ["b > v / _ V", "k l u b + i", "k l u v + i"],
  ["b > p / _ #", "k l u b +", "k l u p +"],
  ["t > s / _ + i", "t i t + i", "t i s + i"],
  ["a i > e", "t a + i", "t e +"],
  ["∅ > j / V _ V", "a + + i", "a j + + i"],
  ["∅ > j / + _ V", "a + i", "a + j i"],
  ["[] > ∅", "a + i", "+"],
]);

derives("stress", [
  ["a > e", "ˈa t a", "ˈe t e"],
  ["ˈa > e", "ˈa t ˌa t a", "ˈe t ˌa t a"],
  ["a[-stress] > ə", "ˈa t a", "ˈa t ə"],
  ["e > j e", "p ˈe d", "p j ˈe d"],
  ["a i > e", "a ˈi", "ˈe"],
  ["i > j", "ˈi a", "j a"],
  ["a > e[-stress]", "ˈa", "e"],
  ["a > ˌe", "ˈa", "ˌe"],
  ["Vᵢ Vᵢ > Vᵢ[+long]", "ˈa a", "ˈaː"],
  ["Vᵢ Vᵢ > Vᵢ[+long]", "a ˈa", "ˈaː"],
  ["Vᵢ Vᵢ > [+long] ∅", "a ˈa", "ˈaː"],
  ["Vᵢ Cⱼ > Cⱼ Vᵢ", "ˈa r", "r ˈa"],
  ["∅ > Vᵢ / Vᵢ C _ #", "ˈa k", "ˈa k a"],
]);

derives("syllables", [
  ["b > p / _ .", "a b t a b", "a p t a p"],
  ["b > p / _ .", "a b r a", "a b r a"],
  ["b > p / _ .", "a b . r a", "a p . r a"],
  ["C[+coda] > ∅", "k a n t a r", "k a t a"],
  ["l[+onset] > r", "l a l t a l a", "r a l t a r a"],
  ["ˈV > Vː / _ in σ(open)", "p ˈa t r e m ˈa n t e", "p ˈaː t r e m ˈa n t e"],
  ["a > o / _ in σ(closed)", "a tː a", "o tː a"],
  ["i > e / _ after σ(heavy)", "aː t i t i", "aː t e t i"],
  ["e > i / _ before σ(stressed)", "e t e t ˈa", "e t i t ˈa"],
  ["¹ > ²¹ / _ in σ(initial [+voice])", "b r a i n ¹ t a ¹", "b r a i n ²¹ t a ¹"],
  ["³ > ² / _ before σ(tone ³)", "n i ³ h a u ³", "n i ² h a u ³"],
  ["∅ > ʔ / . _ V", "a t a i", "ʔ a t a ʔ i"],
]);

derives("alternatives, exceptions and variables", [
  ["h > ∅ / # _, _ #", "h a h a h", "a h a"],
  ["a > b / b _, _ b", "a a b a a", "a b b b a"],
  ["w > ∅ / _ # ! k _", "a k w", "a k w"],
  ["t > d ! # _, _ #", "t a t a t", "t a d a t"],
  ["[-son] > [αvoice] / _ [-son, αvoice]", "a b t a k d a", "a p t a ɡ d a"],
  ["[-son] > [-αvoice] / _ V [-son, αvoice]", "k a t", "ɡ a t"],
  ["V > [αback, βround] / V[αback, βround] C* _", "o t i", "o t u"],
  ["e(ː) > i(ː)", "e t eː", "i t iː"],
  ["Vː > V / _ #", "aː t aː", "aː t a"],
  ["C > Cʲ / _ i", "t i k a", "tʲ i k a"],
  ["C₁C₂ > C₂C₂", "a k t a", "a t t a"],
  ["ʔ > ∅ / V₁ _ V₁", "a ʔ a ʔ i", "a a ʔ i"],
  ["C₁ > ∅ / _ C₁", "a t t a k t a", "a t a k t a"],
]);

describe("the engine", () => {
  it.each([
    ["plain", arbitraryRule(), sampleSize(2000), sampleSize(3000)],
    ["rich", arbitraryRichRule(), sampleSize(500), sampleSize(150)],
  ])(
    "agrees with a reference on %s rules, on an inventory that grows after compiling",
    (_, rules, numRuns, least) => {
      let changed = 0;
      fc.assert(
        fc.property(rules, fc.array(arbitraryWord(), { minLength: 10 }), (rule, words) => {
          expect(ruleFault(rule)).toBeUndefined();
          const inventory = new Inventory();
          const compiled = compileRule(rule, inventory);
          for (const word of words) {
            const coded = inventory.encode(word);
            const form = compiled.apply(coded);
            expect(inventory.decode(form)).toEqual(applyPlainly(rule, word));
            const sites = compiled.sites(coded);
            for (const { start, end } of sites) expect(compiled.endAt(coded, start)).toBe(end);
            if (sites.length <= 1)
              expect(sites[0] ? compiled.rewriteAt(coded, sites[0].start) : coded).toBe(form);
            if (form !== coded) changed++;
          }
        }),
        { seed: 1, numRuns },
      );
      expect(changed).toBeGreaterThan(least);
    },
  );

  it("is String.replaceAll on raw characters", () => {
    const text = (minLength: number, maxLength: number) =>
      fc.string({ unit: fc.constantFrom(..."ab+ˈ"), minLength, maxLength });
    const literals = (characters: string) =>
      [...characters].map((segment) => ({ kind: "segment" as const, segment }));
    fc.assert(
      fc.property(text(1, 3), text(0, 3), text(0, 12), (from, to, word) => {
        const rule: Rule = { target: literals(from), change: literals(to), left: [], right: [] };
        expect(applyRule(rule, [...word], { raw: true }).join("")).toBe(word.replaceAll(from, to));
      }),
      { seed: 2, numRuns: 1000 },
    );
  });

  it("finishes where backtracking would not", () => {
    const word = Array(200).fill("a");
    expect(applyRule(parseRule(`a > b / _ ${"V* ".repeat(29)}k`), word)).toEqual(word);
    expect(applyRule(parseRule(`a > Cᵢ / _ ${"V* ".repeat(29)}Cᵢ`), [...word, "k"])).toEqual(
      Array(201).fill("k"),
    );
  });

  it("answers for an insertion only on the side of a boundary where it would apply", () => {
    const inventory = new Inventory();
    const word = inventory.encode(["a", "+", "i"]);
    const compiled = compileRule(parseRule("∅ > j / V _ V"), inventory);
    expect([0, 1, 2, 3].map((gap) => compiled.endAt(word, gap))).toEqual([
      undefined,
      1,
      undefined,
      undefined,
    ]);
  });
});

describe("a cascade", () => {
  it("gives the form after each law", () => {
    const cascade = compileCascade(["k > ʔ", "t > k"].map(parseRule));
    expect(cascade.derive([..."taki"]).map((form) => form.join(""))).toEqual(["taʔi", "kaʔi"]);
  });

  it("refuses to double a word without end", () => {
    expect(() => applyCascade(Array(60).fill(parseRule("a > a a")), ["a"])).toThrow(
      /law 14 makes a word of over/,
    );
  });
});
