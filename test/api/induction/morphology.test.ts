import { describe, expect, test } from "vitest";
import { inventedLanguage } from "../../../bench/invented-language.mjs";
import { check, induce, readWordList, reconstruct } from "../../../index.ts";
import { parseAffixes } from "../../../src/formats/affixes.ts";
import { save } from "../../cli/verner.ts";

const WORDS = inventedLanguage(1, 0, { unseen: 120 }).unseen.map(({ protoform }) =>
  protoform.replaceAll(" ", ""),
);
const QUICK = { without: ["chains", "backtracking"] };

/** Every word has s > h, and whatever else `change` does to it. */
const listWith = (change: (form: string, row: number) => string, words = WORDS) =>
  words.map((protoform, row) => ({ protoform, reflex: change(protoform.replaceAll("s", "h"), row) }));
const tableOf = (rows: string[][]) => save("words.tsv", rows.map((row) => row.join("\t")).join("\n"));

describe("support counts roots", () => {
  const supportOf = async (words: string) =>
    (
      await check(
        ["ø > e"],
        listWith(
          (form) => form.replace("ø", "e").replace("-", ""),
          [...WORDS.filter((word) => !word.includes("s")), ...words.split(" ")],
        ),
      )
    ).laws[0];

  test.each([
    ["unmarked compounds", "tøkal tøkalim putøkal natøkalu"],
    ["marked ones, however short the root", "tø tø-lim pu-tø na-tø-ku"],
  ])("%s count once", async (_, words) => {
    expect(await supportOf(words)).toMatchObject({ strength: "thin", roots: 1, mends: { length: 4 } });
  });

  test("words that share only a neighbour or two count apart", async () => {
    const law = await supportOf("tøkal mitøku tøpin latøm");
    expect([law.strength, law.roots]).toEqual(["strong", undefined]);
  });

  test("a root that the law does not touch joins no words", async () => {
    expect((await supportOf("tøm-pilan køl-pilan nø-pilan uløk-pilan")).strength).toBe("strong");
  });
});

test("a copy of the stem is a reduplicant, unless other stems have the same affix", async () => {
  const more = {
    jefi: "jefijefi",
    kolepa: "kolepalepa",
    tuni: "tutuni",
    mate: "mamate",
    lipo: "malipo",
    nuku: "manuku",
  };
  const list = [
    ...listWith((form) => form),
    ...Object.entries(more).map(([protoform, reflex]) => ({ protoform, reflex })),
  ];
  const { words, affixes } = await check(["s > h"], list);
  expect(words.slice(WORDS.length, -2).map(({ exception }) => exception)).toEqual([
    { kind: "reduplicated", reduplicant: "j e f i", faults: [] },
    { kind: "reduplicated", reduplicant: "l e p a", faults: [] },
    { kind: "reduplicated", reduplicant: "t u", faults: [] },
    { kind: "affixed", prefix: "m a", faults: [] },
  ]);
  expect(affixes).toMatchObject([{ form: "m a", words: { length: 3 } }]);
});

describe("an ending of one sound", () => {
  const IN_U = WORDS.map((word) => `${word.replace(/[aeiou]+$/, "")}u`);

  test("that most words have added is no law", async () => {
    const { rules, affixes, patterns } = await induce(
      listWith((form, row) => (row % 3 ? `${form}ɨ` : form)),
      QUICK,
    );
    expect({ rules, affixes, patterns }).toMatchObject({
      rules: ["s > h"],
      affixes: [{ form: "ɨ" }],
      patterns: [],
    });
  });

  test("that has replaced another is no exception to the laws of the old one", async () => {
    const list = listWith((form, row) => form.replace(/u$/, row % 3 ? "" : "ɨ"), IN_U);
    const { laws, affixes } = await check(["s > h", "u > ∅ / _ #"], list);
    expect(affixes).toMatchObject([{ form: "ɨ", replaces: "u", words: { length: 40 } }]);
    expect(laws[1]).toMatchObject({ strength: "strong", counterexamples: [] });
  });

  test.each([
    ["a law that the cascade lacks", (form: string) => form.replace(/u$/, "ɨ")],
    ["a law with a condition", (form: string) => form.replace(/(?<=[ptk])u$/, "ɨ")],
    [
      "a change that strikes inside words too",
      (form: string, row: number) => (row % 3 ? form : form.replaceAll("u", "ɨ")),
    ],
  ])("is not made of %s", async (_, change) => {
    expect((await check(["s > h"], listWith(change, IN_U))).affixes).toEqual([]);
  });

  test("is named beside a doubtful law that makes it, and once declared gets no law", async () => {
    const list = listWith((form, row) => (row % 5 < 3 ? form.replace(/u$/, "ɨ") : form), IN_U);
    const { ending } = (await check(["s > h", "u > ɨ / _ #"], list)).laws[1];
    expect(ending).toBe("-u > -ɨ");
    const { rules, affixes, laws } = await induce(list, { ...QUICK, affixes: save("affixes.txt", ending) });
    expect({ rules, affixes }).toMatchObject({ rules: ["s > h"], affixes: [{ form: "ɨ", replaces: "u" }] });
    expect(laws[0].mends).toHaveLength(IN_U.filter((word) => word.includes("s")).length);
  });
});

describe("declared affixes", () => {
  test("leave the old ending to the laws of the other words", async () => {
    const words = WORDS.map((word) => `${word}um`);
    const list = listWith((form, row) => form.replace(/um$/, row % 4 ? "ɨ" : "o"), words);
    const { rules, words: rows } = await induce(list, {
      ...QUICK,
      affixes: save("affixes.txt", "*-um > -ɨ"),
    });
    expect(rules.join()).not.toContain("ɨ");
    expect(rows.map(({ exception }) => exception?.kind)).toEqual(
      words.map((_, row) => (row % 4 ? "affixed" : undefined)),
    );
  });

  test("serve induce and reconstruct from one file, and spare a word that only looks affixed", async () => {
    const roots = [...WORDS.slice(0, 30), "pulika"];
    const rows = roots.map((root, row) => [root, root, row < 30 ? `${root}ka` : root, `e${root}`]);
    const affixes = save("affixes.txt", "# Verbs\nEast: -ka\r\nnorth: e-, -zu");
    const pairs = tableOf([["Proto", "West", "East", "North"], ...rows]);
    const { rules, words } = await induce(pairs, { ...QUICK, to: "East", affixes });
    expect([rules, words.at(-1).exception]).toEqual([[], undefined]);
    const daughters = tableOf([["West", "East", "North"], ...rows.map((row) => row.slice(1))]);
    const family = await reconstruct(daughters, { affixes, jobs: 1 });
    expect(family.protoforms.map((form) => form.replaceAll(" ", ""))).toEqual(roots);
    expect(family.rules).toEqual([]);
    expect(family.notices.join()).toContain("No word has the declared affix -zu (north)");
  });

  test("are read as a linguist writes them", () => {
    expect(parseAffixes("Old Polish:-ʊ→-ɨ; na–\nCzech\t-i:\t-a\nma:-, -t a", "it")).toEqual([
      { language: "Old Polish", side: "suffix", form: "ɨ", replaces: "ʊ" },
      { language: "Old Polish", side: "prefix", form: "na" },
      { language: "Czech", side: "suffix", form: "i:" },
      { language: "Czech", side: "suffix", form: "a" },
      { side: "prefix", form: "ma:" },
      { side: "suffix", form: "t a" },
    ]);
  });

  test.each([
    ["-ka\nna", /line 2: na is no affix/],
    ["-um-", /-um- is no affix/],
    ["# none", /has no affixes/],
    ["East: -ka\nWest: -ta", /does not name its daughter/],
  ])("%j is refused", async (text, message) => {
    const list = tableOf([
      ["protoform", "reflex"],
      ["mata", "mataka"],
    ]);
    await expect(readWordList(list, { affixes: save("affixes.txt", text) })).rejects.toThrow(message);
  });
});
