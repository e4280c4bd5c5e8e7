import { expect, test } from "vitest";
import { action, meaningOf } from "./run.ts";

test.each([
  ['(x) => x === "e", isNothing, (x) => x === "j"', "0", '() => "i"', "e > i / _ j"],
  ['(x) => "ptk".includes(x), isNothing, (x) => x === "#"', "0", '() => "ʔ"', "{p, t, k} > ʔ / _ #"],
  ['(x) => x === "b" || x === "d"', "0", '(x) => ({ b: "β", d: "ð" })[x]', "{b, d} > {β, ð}"],
  ["isConsonant", "0", '(x) => (x === "s" ? "h" : x)', "s > h"],
  ['isVowel, isNothing, is("h"), isNothing, (x) => isVowel(x)', "2", '() => "!"', "h > ∅ / V _ V"],
  ['is("i"), isNothing, isWordEdge', "1", '() => "k"', "∅ > k / i _ #"],
  ['is("i"), isNothing, (x) => x === "#"', "2", '(x) => ["k", x]', "∅ > k / i _ #"],
  ['isWordEdge, isNothing, is("s")', "0", '() => "#e"', "∅ > e / # _ s"],
  ['is("k"), isNothing, is("u")', "0", '(x) => x + "w"', "k > k w / _ u"],
  ['is("e")', "0", '() => "ai"', 'e > "ai"'],
  ['is("h"), isNothing, (x) => x !== "#"', "0", '() => ""', "h > ∅ / _ []"],
  ['is("n"), isNothing, (x) => x === "+"', "0", '() => "m"', "n > m / _ +"],
  ['(x) => x === "a"', "0", '() => "e"', "a[-stress] > e"],
  ['(x) => x.endsWith("a")', "0", '() => "e"', "a > e"],
  ["(x) => has({ nasal: true })(x)", "0", '() => "!"', "{n, m} > ∅"],
  ["has({ son: false })", "0", "() => withFeatures({ voice: false })", "[-son] > [-voice]"],
])("%s at %s with %s", async (predicates, changePos, mappingFn, law) => {
  expect(await meaningOf(action(predicates, changePos, mappingFn))).toBe(law);
});

test("a plus sign among the segments is a character", async () => {
  const code = action('(x) => x === "+"', "0", '() => "a"');
  expect(await meaningOf(code, ["a", "+"])).toBe(await meaningOf(action('is("+")', "0", 'to("a")')));
});

test.each([
  ['is("a"), is("j")', "0", 'to("e")', "predicates[1] can never match"],
  ['(x) => x === "q"', "0", 'to("e")', "predicates[0] matches no segment"],
  ['is("a")', "3", 'to("e")', "changePos names position 3"],
  ['is("a")', "0", "", "differ in length"],
  ['is("a")', "0, 0", 'to("e"), to("i")', "repeats a position"],
  ['is("a")', "0", "() => undefined", "must return a segment"],
  ['is("a")', "0", '"e"', "is not a function"],
  ["(x) => isVowel", "0", 'to("e")', "returned a function"],
  ["has({ shiny: true })", "0", 'to("e")', "shiny"],
  ['to("a")', "0", 'to("e")', "cannot stand here"],
  ['zeroOrMore("a")', "0", 'to("e")', "must match one segment"],
  ['is("a")', "0", "copyOf(1)", "holds no segment"],
  ['anyOf("p", "t")', "0", 'eachTo("b")', "cannot map to a set of 1"],
  ["isNothing", "0", "erase", "nothing into nothing"],
  ["isWordEdge", "0", '() => "!"', "nothing into nothing"],
])("%s at %s with %s is refused with the reason", async (predicates, changePos, mappingFn, reason) => {
  const meaning = await meaningOf(action(predicates, changePos, mappingFn));
  expect(meaning).toMatch(/^error: /);
  expect(meaning).toContain(reason);
});
