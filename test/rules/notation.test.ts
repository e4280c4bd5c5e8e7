import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DEFAULT_READING, normalSegment, type Reading } from "../../src/formats/reading.ts";
import { TRANSCRIPTIONS } from "../../src/formats/transcriptions.ts";
import { InputError } from "../../src/input-error.ts";
import { applyCascade } from "../../src/rules/cascade.ts";
import { segmentsNamedBy } from "../../src/rules/own-letters.ts";
import { parseRule } from "../../src/rules/parse.ts";
import { printRule } from "../../src/rules/print.ts";
import { parseRuleFile, printRuleFile } from "../../src/rules/rule-file.ts";
import { ruleFault } from "../../src/rules/well-formed.ts";
import { sampleSize } from "../sample-size.ts";
import { AWKWARD_SEGMENTS, arbitraryRule, SEGMENTS } from "./arbitraries.ts";

const anyText = fc.string({ unit: "binary", minLength: 1, maxLength: 3 });
const anyRule = fc.oneof(
  arbitraryRule(),
  arbitraryRule([...SEGMENTS, ...AWKWARD_SEGMENTS]),
  fc.array(anyText, { minLength: 1 }).chain((segments) => arbitraryRule(segments)),
);

describe("a law", () => {
  it.each([
    "k > ʔ",
    "{p, t, k} > ʔ / _ #",
    "∅ > k / {i, u} _ #",
    "a a > aː",
    "{b, d, ɡ} > {β, ð, ɣ} / V _ V",
    "l > w / _ {C, #}",
    "i > ∅ / [] [] _ #",
    '"C" > t͡s',
    "[-son] > [-voice] / _ #",
    "V > [-back] / [+syl, -back] C* _",
    "a[-stress] > ə / ˈa (C) + _",
    "∅ > Vᵢ / Vᵢ C _ #",
    "Cᵢ Cᵢ > Cᵢ[+long]",
    "[+nasal] > [αplace] / _ [-son, αplace]",
    "n > [αplace] / _ C[αplace]",
    'h₂ > R / "ts" _ 35',
  ])("prints as it is written: %s", (law) => expect(printRule(parseRule(law))).toBe(law));

  it.each([
    ["k->ʔ", "k > ʔ"],
    ["*k → ʔ ; Hawaiian", "k > ʔ"],
    ["h=>0/V__V", "h > ∅ / V _ V"],
    ["Ø > ø / #_sC", "∅ > ø / # _ s C"],
    ["kt>t͡ʃ/_a:", "k t > t͡ʃ / _ aː"],
    ["g > k / _", "ɡ > k"],
    ["a\u0304 > o", "ā > o"],
    ["{p t k} > {b d g}", "{p, t, k} > {b, d, ɡ}"],
    ["{a,e}[+stress] > {ai,0}", "{a, e}[+stress] > {a i, ∅}"],
    ["[−Sonorant +voi] > [-voiced]", "[-son, +voice] > [-voice]"],
    ["V[+high] > Vː / _C₀#", "[+syl, +high] > [+syl, +long] / _ C* #"],
    ["a > e / ˈVC0_(C)*-", "a > e / [+syl, +stress] C* _ C* +"],
    ["a > e / _C[+syl][+nasal]", "a > e / _ C V [+nasal]"],
    ["CV > $2$1", "Cᵢ Vⱼ > Vⱼ Cᵢ"],
    ["C₁V₂ > V₂C₁", "Cᵢ Vⱼ > Vⱼ Cᵢ"],
    ["0 > V=i / V=i C _", "∅ > Vᵢ / Vᵢ C _"],
    ["n > [@place] / _ [@place]", "n > [αplace] / _ [αplace]"],
    ["“C” >\u00a0\u200bs", '"C" > s'],
  ])("is read generously: %s", (typed, law) => expect(printRule(parseRule(typed))).toBe(law));

  it.each([
    ["k ʔ", 4, "expected an arrow"],
    ["k >", 4, "∅ for a deletion"],
    ["k > x > h", 7, "one arrow"],
    ["k > ʔ / V", 10, "expected _"],
    ["k > ʔ _ a", 7, "begins with /"],
    ["k > ʔ / _ a b _", 15, "a comma divides two environments"],
    ["k > ʔ / _ ~a", 11, "no meaning"],
    ["𐌰 > [+voise]", 6, "no feature is called voise"],
    ["C > [αvoice] / _ [βvoice]", 5, "must give a value to α"],
    ["{p, t} > {b, d, ɡ}", 10, "a set of 2 cannot map to a set of 3"],
    ["{ts, k} > s", 2, "one segment"],
    ["{p, t > b", 1, "never closed"],
    ["∅ > [+voice]", 5, "nothing to change"],
    ["a + a > a", 3, "cannot rewrite"],
    ["a > Vᵢ / _ V", 5, "no place of the law has this index"],
    ["C₁ > s", 1, "does not use this index"],
    ["a > Vᵢ / _ Vᵢ*", 5, "cannot be drawn on"],
    ["Cᵊ > k", 1, "write its features"],
    ["a > e / ˈ _", 9, "stands on its vowel"],
  ])("is refused with a column: %s", (typed, column, reason) => {
    expect(() => parseRule(typed)).toThrow(new RegExp(`^column ${column}: .*${reason}`));
  });

  it("is the same after printing and parsing, whatever its segments", () => {
    fc.assert(
      fc.property(anyRule, (rule) => void expect(parseRule(printRule(rule))).toEqual(rule)),
      { seed: 3, numRuns: sampleSize(2000) },
    );
  });
});

describe("a rule file", () => {
  it("needs no settings, and takes any line ending, comments and numbered laws", () => {
    const file = parseRuleFile("\ufeff# Hawaiian\r\n; k first\r1. k > ʔ\n\n\t(2) t > k ; then t\n");
    expect(file).toEqual({ rules: ["k > ʔ", "t > k"].map(parseRule), reading: DEFAULT_READING });
  });

  it("spells its laws as its forms are read", () => {
    const apply = (text: string, word: string[]) => applyCascade(parseRuleFile(text).rules, word);
    expect(apply("g > k\n@fold no", ["g", "ɡ"])).toEqual(["k", "ɡ"]);
    expect(apply("@tones letters\n35 > 55", ["˧˥"])).toEqual(["˥˥"]);
    expect(apply("@grapheme y j\ny > i", ["y", "j"])).toEqual(["i", "j"]);
  });

  it.each([
    ["k > ʔ\n\n12. t k\n", "line 3, column 8: expected an arrow"],
    ["#k > h", "line 1, column 1"],
    ["@version 3", "line 1, column 10: this Verner reads rule files up to version 2"],
    ["\n @ignorestress true", "line 2, column 2: the settings are"],
    ["@raw perhaps", "line 1, column 6: @raw is true or false"],
    [`a > ${"b".repeat(20_000)}`, "Line 1 is over the limit"],
  ])("names the place of a fault: %#", (text, message) => expect(() => parseRuleFile(text)).toThrow(message));

  it("is the same after printing and parsing, under any reading", () => {
    const reading = fc.record<Reading>(
      {
        ignoreStress: fc.boolean(),
        raw: fc.boolean(),
        fold: fc.boolean(),
        sounds: fc.oneof(fc.constantFrom("", "?", "-.'"), anyText),
        segmented: fc.boolean(),
        tones: fc.constantFrom(null, "letters", "digits"),
        letters: fc.constantFrom([], [...TRANSCRIPTIONS.americanist]),
        onsets: fc.constantFrom([], ["p r", "s t r"]),
        graphemes: fc.array(fc.tuple(anyText, fc.oneof(anyText, fc.constantFrom("", "k s"))), {
          maxLength: 2,
        }),
      },
      { noNullPrototype: true },
    );
    const segments = fc.uniqueArray(anyText, { minLength: 1 });
    fc.assert(
      fc.property(fc.array(anyRule, { maxLength: 3 }), reading, segments, (rules, reading, segments) => {
        // A list has each tone in one notation, and so have its laws.
        fc.pre(
          rules.flatMap(segmentsNamedBy).every((segment) => normalSegment(segment, reading) === segment),
        );
        expect(parseRuleFile(printRuleFile({ rules, reading, segments }))).toEqual({
          rules,
          reading,
          segments,
        });
      }),
      { seed: 4, numRuns: sampleSize(500) },
    );
  });

  it("gives laws that run and print, or an InputError, however it is damaged", () => {
    const piece = fc.constantFrom(
      ...AWKWARD_SEGMENTS,
      "",
      "",
      " ",
      "+",
      "[αplace]",
      "[+long]",
      "Vᵢ",
      "@raw\n",
      "$9",
    );
    const edits = fc.array(fc.tuple(fc.nat(60), fc.nat(2), piece), { minLength: 1, maxLength: 3 });
    let accepted = 0;
    fc.assert(
      fc.property(arbitraryRule(), edits, (rule, edits) => {
        let text = printRule(rule);
        for (const [at, cut, put] of edits)
          text = text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut);
        let file: ReturnType<typeof parseRuleFile>;
        try {
          file = parseRuleFile(text);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          expect((error as Error).message).toMatch(/^line \d+, column \d+: /);
          return;
        }
        accepted++;
        expect(file.rules.map(ruleFault).filter(Boolean)).toEqual([]);
        expect(parseRuleFile(printRuleFile(file))).toEqual(file);
        applyCascade(file.rules, SEGMENTS);
      }),
      { seed: 5, numRuns: sampleSize(5000) },
    );
    expect(accepted).toBeGreaterThan(sampleSize(300));
  });
});
