import { describe, expect, it } from "vitest";
import { Derivations } from "../../src/evidence/derivations.ts";
import { explanationOf } from "../../src/evidence/explanation.ts";
import { DEFAULT_READING } from "../../src/formats/reading.ts";
import { asText } from "../../src/reports/formats/text.ts";
import { derivationSection } from "../../src/reports/sections/derivation.ts";
import { pairsOf, rulesOf } from "./lists.ts";

function explained(cascade: string, word: string, law?: number) {
  const derivations = new Derivations(rulesOf(cascade), pairsOf(word), DEFAULT_READING);
  const explanation = explanationOf(derivations, derivations.rows[0]!, true);
  return asText(derivationSection(explanation, cascade.split("; "), law && law - 1));
}

describe("a derivation", () => {
  it("keeps each segment in its column, through loss, insertion and combining marks", () => {
    const lines = explained("ʔ > ∅; t > t͡s; ∅ > k / i _ #", "ʔãti ãt͡sek").split("\n");
    expect(lines.slice(2, 8)).toEqual([
      "  ʔ  ã  t   i  ·     protoform",
      "  ·  ã  t   i  ·  1  ʔ > ∅",
      "  ·  ã  t͡s  i  ·  2  t > t͡s",
      "  ·  ã  t͡s  i  k  3  ∅ > k / i _ #",
      "  ·  ã  t͡s  e  k     reflex",
      "            ^",
    ]);
    expect(lines.at(-1)).toBe("The laws give ãt͡sik, but the reflex is ãt͡sek: e for i.");
  });
});

it("keeps a morpheme boundary in one column", () => {
  expect(explained("t > k; f > h", "fe+ta heka")).toContain(
    "  h  e  +  k  a  2  f > h\n  h  e  ·  k  a     expected",
  );
});

describe("why a law did not apply", () => {
  it.each([
    ["f > h", "mata mata", 1, "the word is mata, which has nothing for it to change"],
    ["t > s / _ i", "mata mata", 1, "In ma‹t›a, the marked place comes before a."],
    [
      "t > d / V _ V",
      "tat tat",
      1,
      "In ‹t›at, the marked place begins the word.\n  In ta‹t›, the marked place ends the word.",
    ],
    ["∅ > k / i _ #", "lima lima", 1, "In li‹›ma, the marked place comes before m."],
    ["[-son] > [-voice] / _ #", "mat mat", 1, "is already what the law would make it"],
    ["i > e; t > s / _ i", "mati mate", 2, "would have applied before law 1 (i > e), which bleeds it"],
    ["t > s / _ i; e > i", "mate mati", 1, "would apply after law 2 (e > i), which counterfeeds it"],
    ["t > k", "mata maka", 1, "Law 1 does apply."],
  ])("%s, in %s", (cascade, word, law, reason) => {
    expect(explained(cascade, word, law)).toContain(reason);
  });
});
