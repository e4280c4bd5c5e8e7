import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { textSource } from "../../src/formats/source.ts";
import { parseTable } from "../../src/formats/table.ts";
import { changesIn } from "../../src/prior/change-table.ts";
import { languageOfLaws } from "../../src/prior/language.ts";
import { pricesIn, priorFor } from "../../src/prior/learn.ts";
import { FLAT_PRIOR, Prior } from "../../src/prior/prior.ts";
import { parseRule } from "../../src/rules/parse.ts";
import { arbitraryRule } from "../rules/arbitraries.ts";
import { sampleSize } from "../sample-size.ts";
import { SOUNDS, saving } from "./saving.ts";

const cascade = (...laws: string[]) => ({
  rules: laws.map((law) => parseRule(law)),
  language: { segments: SOUNDS },
});
/** Each law is of a language with no relatives. */
const learned = (laws: string[], alone = false) =>
  priorFor({ groups: laws.map((law) => [cascade(law)]) }, alone);
const times = (n: number, law: string) => Array<string>(n).fill(law);

describe("laws", () => {
  const VOICINGS = ["p > b / V _ V", "s > z / V _ V", "{t, k} > {d, ɡ} / V _ V"];

  it("teach the process behind them more than its reverse", () => {
    const prior = learned([...VOICINGS, ...VOICINGS]);
    expect(saving(prior, "f > v / V _ V")).toBeGreaterThan(Math.max(0, saving(prior, "v > f / V _ V")) + 1);
  });

  it("teach only themselves to a prior that stands alone", () => {
    const prior = learned(times(6, "h > s"), true);
    expect(saving(prior, "h > s", FLAT_PRIOR)).toBeGreaterThan(saving(prior, "s > h", FLAT_PRIOR) + 2);
    expect(saving(prior, "s > h")).toBeLessThan(-2);
  });

  it("teach less where their languages are related", () => {
    const related = (n: number) => priorFor({ groups: [times(n, "l > n").map((law) => cascade(law))] });
    expect(related(2)).toEqual(learned(times(2, "l > n")));
    expect(related(16).weights).toEqual(learned(times(12, "l > n")).weights);
  });

  it("teach the same in any order", () => {
    expect(learned(VOICINGS.toReversed())).toEqual(learned(VOICINGS));
  });

  it("of any shape give a prior that can be saved, under which they have a price", () => {
    fc.assert(
      fc.property(fc.array(arbitraryRule(), { minLength: 1, maxLength: 3 }), (rules) => {
        const laws = { rules, language: languageOfLaws({ rules, segments: SOUNDS }) };
        const prior = Prior.parse(JSON.parse(JSON.stringify(priorFor({ groups: [[laws], [laws]] }))));
        for (const rule of rules) {
          const bits = pricesIn(laws.language, prior).ofRule(rule);
          expect(bits).toBeGreaterThan(0);
          expect(bits).toBeLessThan(Number.POSITIVE_INFINITY);
        }
      }),
      { seed: 1, numRuns: sampleSize(12) },
    );
  });
});

describe("a table of changes", () => {
  const read = async (text: string) => {
    const table = await parseTable(textSource("changes.tsv", text));
    return { changes: changesIn(table), notices: table.notices.sentences };
  };
  const HEADER = "from\tto\twhere\tbranches\tfamilies\n";
  const OTHERS = [..."ptkfsmnraiu"].map((sound) => `${sound}\t∅\tanywhere\t2\t2\n`).join("");

  it("weighs a change by its branches and their families", async () => {
    expect((await read(`${HEADER}h\t∅\tother\t18\t2`)).changes).toEqual([
      { from: "h", to: "", where: "other", count: 3 },
    ]);
  });

  it("is read alike with commas, in notation, and with its rows and columns in any order", async () => {
    const clean = await read(`${HEADER}k\tɡ\tbetween vowels\t1\t1\n∅\te\tinitial\t4\t1`);
    const typed = await read("To, From ,Branches,Where\ne,0,4,# _\n\ng,k,,V_V\n");
    expect(typed.changes).toEqual(clean.changes);
  });

  it("keeps an ejective that has other marks", async () => {
    expect((await read("from\tto\ntsːʼ\tʼ")).changes).toMatchObject([{ from: "tsːʼ", to: "ʔ" }]);
  });

  it("teaches the direction of a change, and its place", async () => {
    const rows = "l\tr\tfinal\t40\t10\nd\tt\tinitial\t40\t10\n";
    const prior = priorFor(await read(HEADER + OTHERS + rows), true);
    const gain = (law: string) => saving(prior, law, FLAT_PRIOR);
    expect(gain("l > r")).toBeGreaterThan(gain("r > l") + 1);
    expect(gain("l > r / _ #")).toBeGreaterThan(gain("l > r / # _"));
    expect(JSON.stringify(prior.weights)).not.toContain("reported");
  });

  it("teaches nothing of places where it records none", async () => {
    const { weights } = priorFor(await read("from\tto\tbranches\nl\tr\t99\ns\th\t99\n"), true);
    expect(Object.keys(weights)).toEqual(["change"]);
  });

  it("says which rows and columns it passes over", async () => {
    const { changes, notices } = await read("from\tto\tpage\nk\tk\t1\nkart\tt\t2\ns\th\t3");
    expect(changes).toMatchObject([{ from: "s", to: "h" }]);
    expect(notices.join()).toMatch(/"page".*does not change: line 2.*one IPA sound.*: line 3/);
  });

  it.each([
    ["protoform\treflex\nkata\thata", "must name the columns from and to"],
    [HEADER, "has no changes"],
    [`${HEADER}k\t\tfinal\t1\t1`, "line 2: a sound is missing"],
    [`${HEADER}k\th\tsometimes\t1\t1`, 'line 2: "sometimes" is no environment'],
    [`${HEADER}k\th\tfinal\t-3\t1`, "line 2: branches must be a whole number"],
    ["from,to,where\ns,h,final\nk,h,_ {a, o}\nt,s,final", "line 3: it has more cells"],
  ])("is refused: %j", (text, cause) => expect(read(text)).rejects.toThrow(cause));
});
