import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits, editsBetween, faultOf, rebase } from "../../src/search/hypothesis.ts";

const of = (names: string, fixed = "") => ({
  laws: [...names].map((rule) => ({ rule, author: "user", fixed: fixed.includes(rule) })),
  lexicon: {},
});
const namesOf = ({ laws }) => laws.map(({ rule }) => rule).join("");

test.each([
  ["xabc", [{ kind: "insert", at: 0, rule: "x" }]],
  [
    "abcxy",
    [
      { kind: "insert", at: 3, rule: "x" },
      { kind: "insert", at: 3, rule: "y" },
    ],
  ],
  ["axc", [{ kind: "replace", at: 1, rule: "x" }]],
  ["bca", [{ kind: "move", at: 0, to: 3 }]],
  ["bx", [{ kind: "merge", at: 2, others: [0], rule: "x" }]],
  [
    "bxc",
    [
      { kind: "remove", at: 0 },
      { kind: "insert", at: 2, rule: "x" },
    ],
  ],
])("edits count positions in the cascade before them: %s", (expected, edits) => {
  expect(namesOf(applyEdits(of("abc"), edits, "coder"))).toBe(expected);
});

test.each([
  ["outside the cascade", [{ kind: "remove", at: 3 }]],
  ["outside the cascade", [{ kind: "insert", at: 0.5, rule: "x" }]],
  [
    "one law twice",
    [
      { kind: "remove", at: 0 },
      { kind: "move", at: 0, to: 2 },
    ],
  ],
  ["a fixed law", [{ kind: "merge", at: 0, others: [1], rule: "x" }]],
])("an edit is refused that names %s", (fault, edits) => {
  expect(faultOf(of("abc", "b"), edits)).toContain(fault);
});

test("an edit follows its law into a descendant, and lapses once that law is gone", () => {
  const base = of("abc");
  const onto = applyEdits(
    base,
    [
      { kind: "insert", at: 0, rule: "x" },
      { kind: "remove", at: 2 },
    ],
    "coder",
  );
  expect(rebase([{ kind: "replace", at: 1, rule: "y" }], base, onto)).toEqual([
    { kind: "replace", at: 2, rule: "y" },
  ]);
  expect(rebase([{ kind: "insert", at: 2, rule: "y" }], base, onto)).toEqual([
    { kind: "insert", at: 3, rule: "y" },
  ]);
  expect(rebase([{ kind: "remove", at: 2 }], base, onto)).toBeUndefined();
});

test("the edits between two cascades make the one into the other, and leave a fixed law alone", () => {
  const stretch = fc.stringMatching(/^[a-e]{0,5}$/);
  const cascade = fc.tuple(stretch, stretch).map((stretches) => of(stretches.join("F"), "F"));
  fc.assert(
    fc.property(cascade, cascade, (before, after) => {
      const edits = editsBetween(before.laws, after.laws, ({ rule }) => rule);
      expect(faultOf(before, edits)).toBeUndefined();
      expect(namesOf(applyEdits(before, edits, "coder"))).toBe(namesOf(after));
    }),
    { seed: 1 },
  );
});
