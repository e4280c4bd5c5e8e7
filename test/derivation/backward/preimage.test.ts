import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ancestorsOf } from "../../../src/derivation/backward/ancestors.ts";
import { InverseCascade } from "../../../src/derivation/backward/inverse-cascade.ts";
import { LatticeTooLarge } from "../../../src/derivation/backward/lattice.ts";
import { rowsOf } from "../../../src/derivation/backward/rewritings.ts";
import { SequenceModel } from "../../../src/derivation/sequence-model.ts";
import { DEFAULT_READING, shownForm } from "../../../src/formats/reading.ts";
import { Inventory } from "../../../src/phonology/inventory.ts";
import { applyCascade } from "../../../src/rules/cascade.ts";
import { type CompiledRule, compileRule } from "../../../src/rules/engine.ts";
import { parseRule } from "../../../src/rules/parse.ts";
import { neighbourSources } from "../../../src/rules/rewrite.ts";
import type { Rule } from "../../../src/rules/rule.ts";
import { arbitraryRichRule, arbitraryRule, arbitraryWord } from "../../rules/arbitraries.ts";
import { sampleSize } from "../../sample-size.ts";

const SOUNDS = ["a", "ˈa", "i", "p", "b", "n"];

function readied(rules: Rule[], run: number, ignoreStress = false, sounds = [...SOUNDS, "+"]) {
  const inventory = new Inventory();
  const ancestor = new SequenceModel(inventory, [], { sounds: sounds.map((sound) => inventory.id(sound)) });
  return { inventory, ancestor, cascade: new InverseCascade(rules, ancestor, { run, ignoreStress }) };
}

const anyRule = fc.oneof(arbitraryRule(SOUNDS), arbitraryRichRule(SOUNDS));

/** The most sites in a row that a law deletes whole. */
function longestDeletion(law: CompiledRule, form: string): number {
  let [longest, row, last] = [0, 0, -1];
  for (const { start, end } of law.sites(form)) {
    if (law.rewriteAt(form, start)!.length > form.length - (end - start)) continue;
    row = start === last ? row + 1 : 1;
    last = end;
    longest = Math.max(longest, row);
  }
  return longest;
}

test("a word is in the unpruned preimage of what it becomes, up to two deletions or boundaries in a row", () => {
  const numRuns = sampleSize(240);
  let [changed, tooLarge] = [0, 0];
  fc.assert(
    fc.property(
      fc.array(anyRule, { minLength: 1, maxLength: 2 }),
      fc.array(arbitraryWord(SOUNDS, 5), { minLength: 5, maxLength: 5 }),
      fc.boolean(),
      (rules, words, ignoreStress) => {
        const { inventory, cascade } = readied(rules, 2, ignoreStress);
        const laws = rules.map((rule) => compileRule(rule, inventory));
        for (const word of words) {
          const stages = [inventory.encode(word)];
          for (const law of laws) stages.push(law.apply(stages.at(-1)!));
          if (laws.some((law, at) => longestDeletion(law, stages[at]!) > 2)) continue;
          if (stages.some((form) => form.includes(inventory.encode(["+", "+", "+"])))) continue;
          if (stages.at(-1) !== stages[0]) changed++;
          const reflex = shownForm(inventory.decode(stages.at(-1)!), { ...DEFAULT_READING, ignoreStress });
          try {
            const { lattice } = cascade.preimage(inventory.encode(reflex), Infinity);
            expect(lattice.has(stages[0]!), word.join(" ")).toBe(true);
          } catch (error) {
            if (!(error instanceof LatticeTooLarge)) throw error;
            tooLarge++;
            return;
          }
        }
      },
    ),
    { numRuns, seed: 1, endOnFailure: true },
  );
  expect(changed).toBeGreaterThan(numRuns / 2);
  expect(tooLarge).toBeLessThan(numRuns / 20);
});

describe("the preimage holds nothing else", () => {
  /** Tries every word of up to four segments. */
  function expectExact(rule: Rule, words: readonly (readonly string[])[]) {
    const { inventory, ancestor, cascade } = readied([rule], 4);
    const forms = rowsOf(ancestor.sounds, 4);
    const law = compileRule(rule, inventory);
    const boundary = inventory.encode(["+"]);
    const outcomes = forms.map((form) => law.apply(form).replaceAll(boundary, ""));
    for (const word of words) {
      const reflex = law.apply(inventory.encode(word)).replaceAll(boundary, "");
      const { lattice } = cascade.preimage(reflex, Infinity);
      const wrong = forms.filter((form, at) => lattice.has(form) !== (outcomes[at] === reflex));
      expect(wrong.map((form) => inventory.decode(form).join(" "))).toEqual([]);
    }
  }

  test("for laws with sets, classes, repeats, edges, variables, several environments and exceptions", () => {
    const copiesFromAfar = (rule: Rule) =>
      neighbourSources(rule).some(({ part }) =>
        rule[part].some(({ repeat, anyOf }) => repeat || anyOf.length > 1),
      );
    fc.assert(
      fc.property(
        fc
          .oneof(arbitraryRule(SOUNDS), arbitraryRichRule(SOUNDS, false))
          .filter((rule) => !copiesFromAfar(rule)),
        fc.array(arbitraryWord(SOUNDS, 4), { minLength: 4, maxLength: 4 }),
        expectExact,
      ),
      { numRuns: sampleSize(180), seed: 1 },
    );
  });

  test.each(["Cᵢ > ∅ / _ Cᵢ", "i > ∅ / Cᵢ _ Cᵢ", "Vᵢ > ∅ / _ C ! Vᵢ _", "∅ > Vᵢ / Vᵢ C _ #"])(
    "for %s",
    (law) =>
      expectExact(
        parseRule(law),
        ["p p a", "p i p", "p i b", "a ˈa p", "i a p", "ˈa n"].map((word) => word.split(" ")),
      ),
  );
});

test("every candidate derives the word, and the likeliest comes first", () => {
  let found = 0;
  fc.assert(
    fc.property(
      fc.array(anyRule, { minLength: 1, maxLength: 4 }),
      arbitraryWord(SOUNDS, 6).filter((word) => word.some((segment) => segment !== "+")),
      (rules, word) => {
        const { inventory, ancestor, cascade } = readied(rules, 2);
        const reflexOf = (form: readonly string[]) => shownForm(applyCascade(rules, form), DEFAULT_READING);
        const { candidates } = ancestorsOf([{ cascade, word: inventory.encode(reflexOf(word)) }], 5);
        for (const candidate of candidates) {
          expect(reflexOf(inventory.decode(candidate.word))).toEqual(reflexOf(word));
          expect(candidate.bits).toBe(ancestor.bits(candidate.word));
        }
        const bits = candidates.map(({ bits }) => bits);
        expect(bits).toEqual(bits.toSorted((a, b) => a - b));
        found += candidates.length;
      },
    ),
    { numRuns: sampleSize(90), seed: 1 },
  );
  expect(found).toBeGreaterThan(sampleSize(90));
});
