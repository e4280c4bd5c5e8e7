import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { textSource } from "../../src/formats/source.ts";
import { InputError } from "../../src/input-error.ts";
import { applyCascade } from "../../src/rules/cascade.ts";
import { importDiaSim } from "../../src/rules/diasim/import.ts";
import { SymbolTable } from "../../src/rules/diasim/symbols.ts";
import { printRule } from "../../src/rules/print.ts";
import { parseRuleFile } from "../../src/rules/rule-file.ts";

const TRANSLATIONS: [shift: string, laws: string[]][] = [
  ["h > ∅", ["h > ∅"]],
  ["∅ > e / # __ s [+cons]", ["∅ > e / # _ s [+cons]"]],
  ["{p;t;g} > {f;∅;ɣ j} / @ __ {+;#}", ["{p, t, ɡ} > {f, ∅, ɣ j} / [] _ {+, #}"]],
  ["[-son] > [-voi] / __ ([-syl])* #", ["[-son] > [-voice] / _ C* #"]],
  ["a > e / __ (j) ([-syl])+ i", ["a > e / _ (j) C C* i"]],
  ["{k t;p s} > {t;s} / __ a", ["k t > t / _ a", "p s > s / _ a"]],
  ["a > o / __ {w;l t}", ["a > o / _ l t, _ w"]],
  ["a > o / __ (l t) u", ["a > o / _ l t u, _ u"]],
  ["s > [αvoi] / __ [-son,-αvoi]", ["s > [+voice] / _ [-son, -voice]", "s > [-voice] / _ [-son, +voice]"]],
  ["{a;e} > {e;i} / [+prim] __", ["{a, e}[-stress] > {e, i} / [+primary] _"]],
  ["ˈa > ə", ["ˈa > ə[-stress]"]],
  ["b > -voi / __ {#;-voi,-son}", ["b > [-voice] / _ {#, [-son, -voice]}"]],
  ["+syl > ∅ / +syl (-syl)+ __ +t", ["V > ∅ / V C C* _ + t"]],
];

describe("a DiaSim cascade", () => {
  it.each(TRANSLATIONS)("has %s", (shift, laws) =>
    expect(importDiaSim(shift).rules.map(printRule)).toEqual(laws),
  );

  it.each([
    ["[-cont]", "p t͡s ʔ ɾ", "m s l a"],
    ["[+lab]", "p m w u kʷ", "t k i"],
    ["[+tense,-hi]", "e o a aː", "ɛ ɐ ə i t"],
    ["[+front]", "i a j ʃ", "ɑ ɨ k s"],
    ["[-hi]", "e a t p q", "i j k"],
  ])("means by %s what DiaSim does", (matrix, members, others) => {
    const { rules } = importDiaSim(`${matrix} > ∅`);
    expect(applyCascade(rules, `${members} ${others}`.split(" ")).join(" ")).toBe(others);
  });

  it("is right for a rare sound of its lexicon", () => {
    expect(applyCascade(importDiaSim("[+nas] > ∅", ["ᵐb"]).rules, ["ᵐb", "b", "m"])).toEqual(["b"]);
  });

  it("keeps its comments and stages, and says what it could not keep", () => {
    const { text, notices } = importDiaSim(
      "$ Early\r\n\r\nk > x $ Lenition\r\n~Middle\r\n{k t;p} > {t;f}\r\n",
    );
    expect(text).toContain("; Early\n\n; Lenition\nk > x\n@stage Middle\n; DiaSim: {k t;p} > {t;f}\n");
    expect(notices).toEqual([expect.stringMatching(/several laws.*line 5/)]);
  });

  it("changes features as its own table has them, and is refused without one", () => {
    const table = "SYMB,syl,cont,voi\na,+,+,+\np,-,-,-\nb,-,-,+\nv,-,+,+\nw,-,+,+";
    const cascade = "[-syl] > [+cont] / [+syl] __\n[-voi,+cont] > [+voi] / __ #";
    const { rules } = importDiaSim(cascade, [..."apbv"], new SymbolTable(textSource("symbols", table)));
    // The table has no symbol for a voiceless continuant, and the later of two for a voiced one.
    expect(applyCascade(rules, [..."babavapap"]).join(" ")).toBe("b a w a w a p₁ a w");
    expect(() => importDiaSim(cascade)).toThrow("--symbols");
  });

  it.each([
    ["a > e\nb p", "line 2, column 4: expected >"],
    ["a > e / __ [+syl,+hgh]", "line 1, column 18: expected +, - or a variable"],
    ["a > e / __ ({t a;k i})* #", "line 1, column 12: a law can repeat one sequence"],
    ["{a;e} > {i;o;u}", "line 1, column 9: a choice of 2"],
    [`a > e / __ ${"{a b;c} ".repeat(40)}`, "over 64 laws"],
  ])("is refused with the place of a fault: %#", (text, message) =>
    expect(() => importDiaSim(text)).toThrow(message),
  );

  it("gives a rule file that reads back, or an InputError, however it is damaged", () => {
    const piece = fc.constantFrom(
      ...'{};()[]>/_#+@∅$~=*,αˈ \n\u2028"',
      "",
      " a ",
      ")*",
      "[+hi]",
      "{a;b}",
      "C",
    );
    const edits = fc.array(fc.tuple(fc.nat(99), fc.nat(2), piece), { minLength: 1, maxLength: 3 });
    let accepted = 0;
    fc.assert(
      fc.property(fc.constantFrom(...TRANSLATIONS), edits, ([shift], edits) => {
        let text = shift;
        for (const [at, cut, put] of edits) {
          const index = at % (text.length + 1);
          text = text.slice(0, index) + put + text.slice(index + cut);
        }
        let imported: ReturnType<typeof importDiaSim>;
        try {
          imported = importDiaSim(text);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          return;
        }
        accepted++;
        expect(parseRuleFile(imported.text).rules).toEqual(imported.rules);
      }),
      { seed: 8, numRuns: 400 },
    );
    expect(accepted).toBeGreaterThan(40);
  });
});
