import { expect, test } from "vitest";
import { spelledOut } from "../../src/moves/spelling-out.ts";
import { parseRule } from "../../src/rules/parse.ts";
import { printRule } from "../../src/rules/print.ts";

const SEGMENTS = "p t k b d ɡ s h ʔ m n ŋ l r a e i o u".split(" ");

const spell = (laws: string[], author = "symbolic") =>
  spelledOut(
    laws.map((law) => ({ rule: parseRule(law), author })),
    (at) => (at === 0 ? SEGMENTS : []),
  ).map((rule) => printRule(rule));

test.each([
  ["[+glottal] > ∅", "{h, ʔ} > ∅"],
  ["[-son, +voice] > [-voice] / _ #", "{b, d, ɡ} > {p, t, k} / _ #"],
  ["[+nasal] > n / _ #", "{m, ŋ} > n / _ #"],
  ["s > ʃ / _ [+syl, -back]", "s > ʃ / _ {e, i}"],
  ["o > u / _ [+nasal]", "o > u / _ [+nasal]"],
  ["C > ∅ / V _ #", "C > ∅ / V _ #"],
])("%s is written %s", (law, written) => {
  expect(spell([law])).toEqual([written]);
});

test("a list holds the sounds that earlier laws make, and not those that they have removed", () => {
  expect(spell(["ʔ > ∅", "s > ɦ / # _", "[+glottal] > ∅ / _ #"]).at(-1)).toBe("{h, ɦ} > ∅ / _ #");
});

test("the user's own laws stay as they were written", () => {
  expect(spell(["[+glottal] > ∅"], "user")).toEqual(["[+glottal] > ∅"]);
});
