import { describe, expect, it } from "vitest";
import { fullEvidenceFor } from "../../src/evidence/full-evidence.ts";
import { wordListOf } from "../../src/formats/pairs.ts";
import { parseRuleFile, printRuleFile } from "../../src/rules/rule-file.ts";
import { LAYERED_LAWS, LAYERED_WORDS, rowsOf } from "../layered.ts";

function weighed(words = LAYERED_WORDS, laws = LAYERED_LAWS) {
  const { pairs, reading } = wordListOf(rowsOf(words));
  const { rules, strata } = parseRuleFile(laws);
  const evidence = fullEvidenceFor(rules, pairs, reading, {}, strata);
  const word = (protoform: string) =>
    evidence.words.find((row) => row.protoform === [...protoform].join(" "))!;
  return { ...evidence, word };
}

describe("a rule file with strata", () => {
  it("numbers the laws of the inherited words alone, and prints as it reads", () => {
    const file = parseRuleFile(LAYERED_LAWS);
    expect(file.rules).toHaveLength(4);
    expect(file.strata).toMatchObject([{ name: "learned", entersAfter: 2, laws: { length: 1 } }]);
    expect(printRuleFile(file)).toBe(`@version 2\n\n${LAYERED_LAWS}`);
  });

  it.each(["Old Norse", "a;b", 'the "new" words', "p > b", "借词"])("keeps the name %s", (name) => {
    const file = { ...parseRuleFile("p > b"), strata: [{ name, entersAfter: 1, laws: [] }] };
    expect(parseRuleFile(printRuleFile(file))).toEqual(file);
  });

  it.each([
    ["@stratum", /needs a name/],
    ["@stratum Inherited", /need no @stratum/],
    ["@stratum a\n@stratum A", /line 2.*entered already/is],
    ["@adapt p > b", /there is none/],
    ["@stratum a\n@adapt p", /line 2/i],
  ])("refuses %j", (text, reason) => expect(() => parseRuleFile(text)).toThrow(reason));
});

describe("the evidence for layers of loans", () => {
  it("derives each loan through its layer, and counts it for the later laws alone", () => {
    const { accuracy, reward, strata, laws, word } = weighed();
    expect([accuracy, reward]).toEqual([1, 1]);
    expect(strata).toEqual([
      {
        name: "learned",
        rows: [8, 9, 10, 11, 12],
        entersAfter: 2,
        laws: ["u > o / _ #"],
        missed: [
          { law: 0, words: 4 },
          { law: 1, words: 3 },
        ],
      },
    ]);
    expect(laws.flatMap(({ counterexamples }) => counterexamples)).toEqual([]);
    expect(laws[2]!.mends).toContain(8);
    expect(word("kapitu")).toMatchObject({ stratum: "learned", adapted: "k a p i t o", laws: [2] });
  });

  it("has no strata, and the loans for counterexamples, where the file has none", () => {
    const { strata, laws } = weighed(LAYERED_WORDS, LAYERED_LAWS.replace(/^@.*\n/gm, ""));
    expect(strata).toEqual([]);
    expect(laws[0]!.counterexamples).toContain(8);
  });

  it("leaves a word that fits alike with the inherited words, or else with the layer that entered first", () => {
    const { word } = weighed(`${LAYERED_WORDS}, napa napa`, `${LAYERED_LAWS}@stratum late\n`);
    expect(word("kana")).toMatchObject({ stratum: undefined, alsoFits: ["learned"] });
    expect(word("napa")).toMatchObject({ stratum: "learned", alsoFits: ["late"] });
  });

  it("keeps a layer that the user gives, though another fits better", () => {
    const { word, laws } = weighed(
      `${LAYERED_WORDS}, napa napa INHERITED, lapa laba Learned, mapa mapa norse`,
    );
    expect([word("napa").stratum, word("lapa").stratum, word("mapa").stratum]).toEqual([
      undefined,
      "learned",
      undefined,
    ]);
    expect(laws[0]!.counterexamples).toEqual([13, 15]);
    expect(word("lapa").exception?.kind).toBe("near-miss");
  });

  it("dates an odd word that missed two laws or more, and makes no layer of it", () => {
    const { word, strata } = weighed(
      "lupa luba, tina tena, kana hana, sipa ʃipa, kipa kipa, napa napa, mipa mipa inherited",
      LAYERED_LAWS.replace(/^@.*\n/gm, ""),
    );
    const dates = ["sipa", "kipa", "napa", "mipa", "lupa"].map((form) => word(form).fitsLoanAfter);
    expect(dates).toEqual([2, 3, undefined, undefined, undefined]);
    expect(strata).toEqual([]);
  });

  it("orders the laws that a layer missed before those that it underwent, where nothing else does", () => {
    const ordersIn = (words: string, laws: string) =>
      weighed(words, laws).orders.map(({ first, second, relation, stratum }) => [
        first,
        second,
        stratum ?? relation,
      ]);
    // No loan has an s, and law 1 comes before law 3 already, since it feeds law 2.
    const laws = "p > b\nb > v\n@stratum new\nk > h\ns > ʃ";
    expect(ordersIn("pa va, ba va, ka ha, sa ʃa, kapa hapa, kaba haba", laws)).toEqual([
      [0, 1, "feeding"],
      [1, 2, "new"],
    ]);
  });

  it("puts neither a marked word nor a wrong pair in a layer", () => {
    const { pairs, reading } = wordListOf([
      ...rowsOf(LAYERED_WORDS),
      { protoform: "napa", reflex: "napa", aside: "loan" },
      { protoform: "lipanima", reflex: "sorpuχtyr" },
      { protoform: "lapa", reflex: "lapa", aside: "loan", stratum: "learned" },
    ]);
    const { rules, strata } = parseRuleFile(LAYERED_LAWS);
    const { words } = fullEvidenceFor(rules, pairs, reading, {}, strata);
    expect(words.slice(13).map(({ stratum, exception }) => [stratum, exception?.kind])).toEqual([
      [undefined, "loan"],
      [undefined, "not-cognate"],
      ["learned", undefined],
    ]);
  });
});
