import fc from "fast-check";
import { expect, test } from "vitest";
import { Derivation } from "../../src/derivation/derivation.ts";
import { entryOf } from "../../src/derivation/entry.ts";
import { Inventory } from "../../src/phonology/inventory.ts";
import { compileCascade } from "../../src/rules/cascade.ts";
import { arbitraryRule, arbitraryWord } from "../rules/arbitraries.ts";

test("a derivation made from another has the forms that the cascade gives, at every stage", () => {
  const cases = fc.array(arbitraryRule(), { minLength: 1, maxLength: 6 }).chain((pool) =>
    fc.record({
      words: fc.array(arbitraryWord(), { minLength: 1, maxLength: 8 }),
      // Cascades drawn from one pool share laws, in other orders and with repeats.
      cascades: fc.array(fc.array(fc.constantFrom(...pool), { maxLength: 5 }), {
        minLength: 2,
        maxLength: 4,
      }),
    }),
  );
  fc.assert(
    fc.property(cases, ({ words, cascades }) => {
      const inventory = new Inventory();
      let derivation = Derivation.of(
        inventory,
        words.map((word) => inventory.encode(word)),
      );
      for (const rules of cascades) {
        const stages = words.map((word) => [word, ...compileCascade(rules).derive(word)]);
        fc.pre(stages.flat().every((form) => form.length < 200));
        derivation = derivation.under(rules);
        for (const [word, forms] of stages.entries()) {
          expect(inventory.decode(derivation.outputs[word])).toEqual(forms.at(-1));
          for (const [law, form] of forms.entries()) {
            expect(inventory.decode(derivation.formsBefore(law)[word])).toEqual(form);
            expect(derivation.finish(inventory.encode(form), law)).toBe(derivation.outputs[word]);
          }
        }
      }
    }),
    { seed: 1, numRuns: 400 },
  );
});

test("a word that enters late has no form until then, wherever its entry is moved", () => {
  const cases = fc.array(arbitraryRule(), { minLength: 1, maxLength: 4 }).chain((pool) =>
    fc.record({
      words: fc.array(arbitraryWord(), { minLength: 3, maxLength: 3 }),
      cascades: fc.array(
        fc.tuple(fc.array(fc.constantFrom(...pool), { maxLength: 5 }), fc.nat(5), fc.nat(2)),
        { minLength: 2, maxLength: 4 },
      ),
    }),
  );
  fc.assert(
    fc.property(cases, ({ words, cascades }) => {
      const inventory = new Inventory();
      const inputs = words.map((word) => inventory.encode(word));
      const entries = [0, 1].map((word) => entryOf(new Map([[word, inputs[word]]])));
      let derivation = Derivation.of(inventory, inputs);
      for (const [rules, position, late] of cascades) {
        const entry = Math.min(position, rules.length);
        const expected = words.map((word, nth) =>
          compileCascade(rules.slice(nth === late && entries[late] ? entry : 0)).apply(word),
        );
        fc.pre(expected.every((form) => form.length < 200));
        derivation = derivation.under(entries[late] ? rules.toSpliced(entry, 0, entries[late]) : rules);
        expect(derivation.outputs.map((form) => inventory.decode(form))).toEqual(expected);
        if (entries[late]) expect(derivation.formsBefore(entry)[late]).toBe("");
      }
    }),
    { seed: 1, numRuns: 400 },
  );
});

test("the index finds the laws of a cascade longer than one block", () => {
  const letters = Array.from({ length: 71 }, (_, i) => String.fromCodePoint(0x4e00 + i));
  const literal = (segment: string) => ({ kind: "segment", segment }) as const;
  const rules = letters
    .slice(1)
    .map((to, i) => ({ target: [literal(letters[i])], change: [literal(to)], left: [], right: [] }));
  const inventory = new Inventory();
  const derivation = Derivation.of(inventory, [inventory.encode([letters[0]])]).under(rules);
  expect(inventory.decode(derivation.outputs[0])).toEqual([letters[70]]);
  expect(inventory.decode(derivation.finish(inventory.encode([letters[30]]), 30))).toEqual([letters[70]]);
  expect([64, 70].map((until) => derivation.nextLaw(inventory.encode([letters[65]]), 0, until))).toEqual([
    64, 65,
  ]);
  expect(derivation.nextLaw(inventory.encode([letters[65]]), 66, 70)).toBe(70);
});
