import { describe, expect, test } from "vitest";
import { ancestors } from "../../api/ancestors.ts";
import { applyRules } from "../../api/apply.ts";
import { save, verner } from "../cli/verner.ts";

const LOSSES = ["@segments p t k m n s l h ʔ a e i o u", "C > ∅ / _ #", "{h, ʔ} > ∅", "t > ∅ / V _ V"];

const protoformsOf = async (...given: Parameters<typeof ancestors>) =>
  (await ancestors(...given)).candidates.map((row) => row.map(({ protoform }) => protoform));

/** Every form that a pattern of single letters stands for. */
const choicesOf = (pattern: string) =>
  pattern
    .match(/\(.*?\)|\{.*?\}|[^*]/gu)!
    .map((slot) => [
      ...slot.replace("C", "ptkmnslhʔ").replace(/[(){},]/g, ""),
      ...(slot[0] === "(" ? [""] : []),
    ])
    .reduce((heads, tails) => heads.flatMap((head) => tails.map((tail) => head + tail)));

describe("patterns", () => {
  test("put many protoforms in one", async () => {
    expect((await ancestors(LOSSES, ["ae"])).words[0]!.patterns).toEqual(["*(h,ʔ)a(h,t,ʔ)e(C)"]);
  });

  test("claim no combination that gives another word", async () => {
    const laws = ["@segments t k m a e i o", "k > t / _ i", "i > e", "a o > o"];
    const { words, candidates } = await ancestors(laws, ["teme"]);
    const choices = words[0]!.patterns.flatMap(choicesOf);
    expect(words[0]!.patterns).toHaveLength(2);
    expect(new Set((await applyRules(laws, choices, { join: true })).forms)).toEqual(new Set(["teme"]));
    expect(new Set(choices)).toEqual(
      new Set(candidates[0]!.map(({ protoform }) => protoform.replaceAll(" ", ""))),
    );
  });
});

describe("the ancestor", () => {
  test("ranks the candidates by its own words", async () => {
    const first = async (protoforms: string[]) =>
      (await protoformsOf(["{f, s} > h"], ["hala"], { protoforms }))[0];
    expect(await first(["fata", "falu", "lasu"])).toEqual(["f a l a", "s a l a"]);
    expect(await first(["sata", "salu", "lafu"])).toEqual(["s a l a", "f a l a"]);
  });

  test("has the file's segments, or else the sounds of the laws and words", async () => {
    expect(await protoformsOf(["@segments t a", "t > k"], ["ka"])).toEqual([["t a"]]);
    expect(await protoformsOf(["t > k"], ["ka"])).toEqual([["k a", "t a"]]);
    expect((await ancestors(["t > k"], ["ka"])).ancestor).toEqual({
      source: "laws",
      protoforms: 0,
      sounds: ["a", "k", "t"],
    });
  });

  test("gets back the stress and the boundary that a law needs", async () => {
    const [stressed] = await protoformsOf(
      ["@ignore-stress true", "@segments t a ˈa", "a[-stress] > ə"],
      ["təta"],
    );
    expect(stressed).toEqual(["t a t ˈa"]);
    expect(await protoformsOf(["@segments t i", "t > s / _ + i"], ["tisi"])).toEqual([["t i t + i"]]);
  });
});

test("a word that nothing gives is said to be so, and an empty row is not", async () => {
  const { candidates, words } = await ancestors(["@segments t a i", "t > s / _ i"], ["ti", "ka", ""]);
  expect(candidates).toEqual([[], [], []]);
  expect(words).toMatchObject([
    { impossible: true, underivable: [] },
    { impossible: true, underivable: ["k"] },
    { impossible: false },
  ]);
});

test("a loan misses the laws before it entered", async () => {
  const laws = ["@segments t k a", "k > ʔ", "t > k"];
  expect(await protoformsOf(laws, ["ka"])).toEqual([["t a"]]);
  expect(await protoformsOf(laws, ["ka"], { entersAfter: 1 })).toEqual([["k a", "t a"]]);
});

test("words are read in the daughter's letters, and protoforms are written in the ancestor's", async () => {
  const laws = ["@letters š=ʃ", "@spellings ž=ʒ", "@segments ʃ k a", "ʃ > ʒ", 'k > "ts"'];
  expect(await protoformsOf(laws, ["žatsa"])).toEqual([["š a k a"]]);
});

test("a column of protoforms cannot be named without their table", async () => {
  await expect(ancestors(["t > k"], ["ka"], { from: "Proto" })).rejects.toThrow(/For the words, use --to/);
});

test("a law with too many targets is refused", async () => {
  await expect(ancestors([LOSSES[0]!, "[] [] [] [] [] > a"], ["a"])).rejects.toThrow(/limit of 200,000/);
});

describe("the command", () => {
  const laws = () => save("laws.txt", "@segments t a i m\nt > k\n");

  test.each([
    ["a list", "kama\nmika\n"],
    ["the column form", "id\tform\tgloss\n1\tkama\tchild\n2\tmika\tbird\n"],
    ["the reflexes", "protoform,reflex\nmama,kama\nmimi,mika\n"],
  ])("reads %s", async (_, text) => {
    const { stdout } = await verner(["ancestors", laws(), save("words.txt", text), "--json"]);
    expect(JSON.parse(stdout).candidates).toMatchObject([
      [{ protoform: "t a m a" }],
      [{ protoform: "m i t a" }],
    ]);
  });

  test("asks which of several daughters is meant", async () => {
    const { status, stderr } = await verner([
      "ancestors",
      laws(),
      save("words.tsv", "West\tEast\nka\tta\nki\tti\n"),
    ]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("Choose them with --to, among West, East")]);
  });

  test("says what it ranked by, and why a word has no protoform", async () => {
    const { stdout } = await verner(["ancestors", laws(), save("words.txt", "kama\ntama\n")]);
    expect(stdout).toMatch(/kama +\*tama/);
    expect(stdout).toMatch(/tama +no protoform can give it: nothing ends up as t/);
    expect(stdout).toContain("the rule file's @segments: a i m t");
  });
});
