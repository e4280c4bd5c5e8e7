import { join } from "node:path";
import { reconstruct } from "verner";
import { describe, expect, test } from "vitest";
import type { Ancestry } from "../../../src/problems/family/ancestry.ts";
import { asText } from "../../../src/reports/formats/text.ts";
import { reconstructionSummary } from "../../../src/reports/reconstruction-report.ts";
import { scratch, vernerJson } from "../../cli/verner.ts";
import { ancestryOf, descended, groupsOf, PROTOFORMS, tableOf } from "./invented.ts";

const TWO_GROUPS = {
  Ash: ["s > h", "q > k", "o > u", "p > f"],
  Birch: ["s > h", "q > k", "o > u", "t > s / _ i"],
  Cedar: ["r > l", "d > t / _ #"],
  Deal: ["r > l", "e > i"],
  Elm: ["v > b"],
};

describe("two correspondences", () => {
  test("with no environment to part them are two sounds, though no daughter shows the second", async () => {
    const protoforms = PROTOFORMS.map((word, row) => (row % 2 ? word.replaceAll("n", "ɳ") : word));
    const columns = descended({ Ash: ["ɳ > n"], Birch: ["n > l", "ɳ > n"] }, protoforms);
    const out = join(scratch(), "run");
    const { inventory, daughters } = await reconstruct(tableOf(columns), { out, jobs: 1 });
    const soundOf = (set: string) =>
      inventory.find(({ correspondences }) =>
        correspondences.some(({ reflexes }) => reflexes.join(" ") === set),
      )!.sound;
    expect(new Set(["n n", "n l", "l l"].map(soundOf)).size).toBe(3);
    expect(inventory.map(({ sound }) => sound).join()).toContain("₂");
    expect(daughters.map(({ accuracy }) => accuracy)).toEqual([1, 1]);
    expect((await vernerJson(["check", join(out, "daughters", "ash")])).accuracy).toBe(1);
  });

  test("in complementary distribution are one, and the split is the change, however many daughters have it", async () => {
    const split = ["k > t͡ʃ / _ {i, e}"];
    const { protoforms, inventory } = await ancestryOf(
      descended({
        Ash: [...split, "p > f"],
        Birch: [...split, "s > h"],
        Cedar: [...split, "r > l"],
        Deal: [],
      }),
    );
    expect(protoforms).toEqual(PROTOFORMS);
    const sets = inventory.find(({ sound }) => sound === "k")!.correspondences;
    expect(sets.filter(({ environment }) => environment)).toHaveLength(1);
    expect(sets.some(({ irregular }) => irregular)).toBe(false);
  });

  test("are all listed under a sound for which none recurs", async () => {
    const columns = descended({ Ash: ["p > f"], Birch: ["s > h"], Cedar: ["r > l"] });
    for (const [name, words] of Object.entries(columns))
      words.push("t aː m a", name === "Ash" ? "m a n u" : "m aː n u");
    const { inventory } = await ancestryOf(columns);
    const sets = inventory.find(({ sound }) => sound === "aː")!.correspondences;
    expect(sets.map(({ reflexes }) => reflexes.join(" ")).sort()).toEqual(["a aː aː", "aː aː aː"]);
  });
});

test("an ending is no sound of the ancestor, and makes no subgroup", async () => {
  const columns = descended({
    Ash: ["p > f"],
    Birch: ["s > h"],
    Cedar: ["r > l"],
    Deal: ["e > i"],
    Elm: ["v > b"],
  });
  for (const name of ["Ash", "Birch"])
    columns[name] = columns[name]!.map((word, row) => (row % 3 ? word : `${word} n u`));
  const found = await ancestryOf(columns);
  expect(found.protoforms).toEqual(PROTOFORMS);
  expect(groupsOf(found)).toEqual([]);
  expect(found.endings.map(({ language, form }) => `${language} ${form}`).sort()).toEqual(["0 n u", "1 n u"]);
  expect(found.etyma[0]!.alignment[1]!.filter(Boolean).join(" ")).toBe(columns.Ash![0]);
});

test("an ending is cut from a word that has lost the stem's last sound before it", async () => {
  const protoforms = PROTOFORMS.map((word, row) => (row % 9 ? word : word.replace(/[aeiou]$/, "$& m")));
  const columns = descended({ Ash: ["m > ∅ / _ #"], Birch: ["s > h"], Cedar: ["r > l"] }, protoforms);
  columns.Ash = columns.Ash!.map((word, row) => (row % 3 ? word : `${word} n u`));
  const found = await ancestryOf(columns);
  expect(found.endings).toEqual([{ language: 0, form: "n u", words: PROTOFORMS.length / 3 }]);
  expect(found.protoforms).toEqual(protoforms);
});

describe("a word that some daughters have in place of the inherited one", () => {
  const withOther = (names: string[], histories: Record<string, string[]>) => {
    const [columns, others] = ["t a l i m u", "s o k e r"].map((word) =>
      descended(histories, [word, ...PROTOFORMS]),
    );
    return ancestryOf({ ...columns, ...Object.fromEntries(names.map((name) => [name, others![name]!])) });
  };

  test("is left out of the set, and no part of the protoform", async () => {
    const { etyma } = await withOther(["Ash", "Birch"], TWO_GROUPS);
    expect(etyma[0]).toMatchObject({ protoform: "t a l i m u", strangers: [0, 1] });
  });

  test("leaves the protoform an even chance at most, if half of them have it", async () => {
    const { Elm: _, ...four } = TWO_GROUPS;
    const [{ protoform, confidence }] = (await withOther(["Ash", "Birch"], four)).etyma;
    expect(["t a l i m u", "s o k e r"]).toContain(protoform);
    expect(confidence).toBeLessThanOrEqual(0.5);
  });
});

describe("an affix", () => {
  const FOUR = { Ash: ["p > f"], Birch: ["s > h"], Cedar: ["r > l"], Deal: ["e > i"] };
  const CLOSED = PROTOFORMS.map((word) => word.replace(/[aeiou]$/, "$& n"));
  const withAffix = (affixed: (word: string) => string) => {
    const columns = descended(FOUR, CLOSED);
    return ancestryOf({ ...columns, Ash: columns.Ash!.map((word, row) => (row % 3 ? word : affixed(word))) });
  };

  test("of one vowel is no sound of the ancestor", async () => {
    const found = await withAffix((word) => `${word} a`);
    expect(found.endings).toMatchObject([{ language: 0, form: "a" }]);
    expect(found.protoforms).toEqual(CLOSED);
  });

  test.each(["m a", "i"])("%s before the stem is none either", async (prefix) => {
    const found = await withAffix((word) => `${prefix} ${word}`);
    expect(found.prefixes).toMatchObject([{ language: 0, form: prefix }]);
    expect(found.protoforms).toEqual(CLOSED);
    expect(asText(reconstructionSummary(found, 5))).toContain(` ${prefix.replace(" ", "")}- `);
  });

  test("that the user has marked is left out though it comes once, unless the sisters share it", async () => {
    const columns = descended(FOUR, [...CLOSED, "t a n", "k a n + t u m"]);
    columns.Ash![CLOSED.length] = "w u + t a n + k o";
    const { protoforms, prefixes, endings } = await ancestryOf(columns);
    expect(protoforms.slice(CLOSED.length)).toEqual(["t a n", "k a n t u m"]);
    expect([...prefixes, ...endings].map(({ form }) => form)).toEqual(["w u", "k o"]);
  });

  test.each(["V > ∅ / C _ #", "h > ∅ / # _"])("is not what the sisters have lost by %s", async (law) => {
    const protoforms = PROTOFORMS.map((word, row) => (row % 4 ? word : word.replace(/^[^aeiou ]+/, "h")));
    const found = await ancestryOf(
      descended({ Ash: ["p > f"], Birch: [law], Cedar: [law, "r > l"] }, protoforms),
    );
    expect([...found.prefixes, ...found.endings]).toEqual([]);
    expect(found.protoforms).toEqual(protoforms);
  });
});

describe("a final consonant", () => {
  const FOUR = { Ash: ["p > f"], Birch: ["s > h"], Cedar: ["r > l"], Deal: ["e > i"] };
  const endingsOf = ({ endings, languages }: Ancestry) =>
    endings.map(({ language, form }) => `${languages[language]} ${form}`).sort();
  /** Every third word has the ending of its language. */
  const withEndings = (endings: Record<string, string>, stems = PROTOFORMS) =>
    Object.fromEntries(
      Object.entries(descended(FOUR, stems)).map(([name, words]) => [
        name,
        words.map((word, row) => (row % 3 || !endings[name] ? word : `${word} ${endings[name]}`)),
      ]),
    );
  const OPEN = PROTOFORMS.map((word) => word.replace(/( [^aeiou ]+)+$/, ""));
  const MIXED = OPEN.map((word, row) => (row % 3 === 1 ? `${word} ${"mtnkl"[row % 5]}` : word));

  test("is an ending where the sisters lack it, and keep it in other words", async () => {
    const found = await ancestryOf(withEndings({ Ash: "m" }, MIXED));
    expect(endingsOf(found)).toEqual(["Ash m"]);
    expect(found.protoforms).toEqual(MIXED);
  });

  test.each([
    ["stems that end alike", MIXED],
    ["open stems", OPEN],
  ])("is an ending where it lines up with an unlike one, beside %s", async (_, stems) => {
    const found = await ancestryOf(withEndings({ Ash: "t", Birch: "t͡ɕ", Cedar: "t", Deal: "m" }, stems));
    expect(endingsOf(found)).toEqual(["Ash t", "Birch t͡ɕ", "Cedar t", "Deal m"]);
    expect(found.protoforms).toEqual(stems);
    expect(groupsOf(found)).toEqual([]);
  });

  test.each(["m > ∅ / _ #", "m > ∅ / {a, o, e} _ #", "m > n / _ #"])(
    "is a sound where the sisters have %s",
    async (law) => {
      const protoforms = MIXED.map((word, row) => (row % 3 ? word : `${word} m`));
      const found = await ancestryOf(
        descended({ Ash: ["p > f"], Birch: [law], Cedar: [law, "r > l"] }, protoforms),
      );
      expect(found.endings).toEqual([]);
    },
  );
});

test("a final vowel that half the family lost in short words alone is no ending of the others", async () => {
  const loss = "e > ∅ / # C* V C* C _ #";
  const histories = { Ash: ["p > f"], Birch: ["s > h"], Cedar: [loss], Deal: [loss, "r > l"], Elm: [loss] };
  const protoforms = PROTOFORMS.map((word, row) => (row % 2 ? word : word.replace(/[aeiou]$/, "e")));
  expect((await ancestryOf(descended(histories, protoforms))).endings).toEqual([]);
});

test("final vowels that one daughter alone keeps are not its gain", async () => {
  const loss = "{e, o} > ∅ / V C _ #";
  const histories = { Ash: ["p > f"], Birch: [loss, "s > h"], Cedar: [loss, "r > l"], Deal: [loss, "v > b"] };
  const protoforms = PROTOFORMS.map((word, row) => (row % 3 ? word : word.replace(/[aeiou]$/, "e")));
  expect((await ancestryOf(descended(histories, protoforms))).protoforms).toEqual(protoforms);
});

test("a final sound that half the family gained is not one that the other half lost", async () => {
  const gain = "∅ > k / {i, u} _ #";
  const { protoforms } = await ancestryOf(
    descended({ Ash: [gain, "p > f"], Birch: [gain, "s > h"], Cedar: ["r > l"], Deal: ["v > b"] }),
  );
  expect(protoforms).toEqual(PROTOFORMS);
});

test("a chain shift runs the right way, though most daughters have it", async () => {
  const chain = ["ʔ > ∅", "k > ʔ", "t > k"];
  const protoforms = PROTOFORMS.map((word) => word.replaceAll(/[qxj]/g, "ʔ"));
  const histories = {
    Ash: [...chain, "p > f"],
    Birch: [...chain, "s > h"],
    Cedar: [...chain, "r > l"],
    Deal: [...chain, "e > i"],
    Elm: ["v > b"],
  };
  expect((await ancestryOf(descended(histories, protoforms))).protoforms).toEqual(protoforms);
});

test("a law on a class runs the right way, though only the first daughter to split off lacks it", async () => {
  const shared = ["{b, d, ɡ} > {β, ð, ɣ} / V _ V", "{p, t, k} > {b, d, ɡ} / V _ V", "s > h"];
  const histories = {
    Ash: [...shared, "∅ > k / {i, u} _ #"],
    Birch: [...shared, "m > n / _ #"],
    Cedar: [...shared, "r > l"],
    Deal: [...shared, "e > i"],
    Elm: ["o > u"],
  };
  expect((await ancestryOf(descended(histories))).protoforms).toEqual(PROTOFORMS);
});

test("a law that changes three sounds alike costs much less than three laws", async () => {
  const costOf = async (laws: string[]) =>
    (await ancestryOf(descended({ Ash: laws, Birch: [], Cedar: [] }))).cost;
  const voicing = (sounds: string) => costOf([`${sounds} > [+voice] / V _`]);
  const none = await costOf([]);
  let apart = 0;
  for (const sound of "ptk") apart += (await voicing(sound)) - none;
  expect((await voicing("{p, t, k}")) - none).toBeLessThan(apart - 10);
});

test("three shared changes support a subgroup better than one, in the drawing and in the Newick", async () => {
  const found = await ancestryOf(descended(TWO_GROUPS));
  const [three, one] = ["Ash + Birch", "Cedar + Deal"].map(
    (name) => found.nodes.find((node) => node.name === name)!.support!,
  );
  expect(three).toBeGreaterThan(0.75);
  expect(one).toBeLessThan(0.7);
  expect(found.tree).toContain(`(Ash,Birch)${Math.round(100 * three)}`);
  expect(asText(reconstructionSummary(found, 5))).toContain(`(${Math.round(100 * three)}%)`);
  const again = await ancestryOf(descended(TWO_GROUPS), { newick: found.tree });
  expect(groupsOf(again)).toEqual(groupsOf(found));
});

test("a direction that only the prior gives is said to, and one that a merger shows is not", async () => {
  const { directions, protoforms } = await ancestryOf(descended({ Ash: ["p > f"], Birch: ["r > l"] }));
  expect(protoforms).toEqual(PROTOFORMS);
  expect(directions.map(({ sound, other }) => `${sound} ${other}`)).toEqual(["p f"]);
});

test("a sound whose direction is open is less sure than any other, and so are its words", async () => {
  const { inventory, etyma } = await ancestryOf(descended({ Ash: ["p > f"], Birch: ["r > l"] }));
  const confidenceOf = (wanted: string) => inventory.find(({ sound }) => sound === wanted)!.confidence!;
  expect(confidenceOf("p")).toBeLessThanOrEqual(0.8);
  expect(confidenceOf("t")).toBeGreaterThan(0.95);
  for (const { protoform, confidence } of etyma.filter(({ protoform }) => protoform.includes("p")))
    expect(confidence, protoform).toBeLessThanOrEqual(0.8);
});

test("a protoform is less sure where its daughters disagree irregularly", async () => {
  const columns = descended(TWO_GROUPS);
  for (const [name, vowel] of [
    ["Ash", "ø"],
    ["Cedar", "æ"],
  ])
    columns[name!] = columns[name!]!.with(0, columns[name!]![0]!.replace(/[aeiou]/, vowel!));
  const {
    etyma: [odd, ...others],
  } = await ancestryOf(columns);
  expect(odd!.confidence).toBeLessThan(Math.min(...others.map(({ confidence }) => confidence!)));
  const least = odd!.confidences!.indexOf(Math.min(...odd!.confidences!));
  expect(odd!.alignment[1]![least]).toBe("ø");
});

test("words with a sister's reflexes are pointed out as loans, and make no subgroup", async () => {
  const columns = descended({
    Ash: ["p > f", "s > h", "o > u"],
    Birch: ["e > i"],
    Cedar: ["r > l"],
    Deal: ["v > b"],
  });
  const borrowed = [...PROTOFORMS.keys()]
    .filter((row) => /[ps]/.test(PROTOFORMS[row]!) && /o/.test(PROTOFORMS[row]!))
    .slice(0, 4);
  for (const row of borrowed) columns.Birch![row] = columns.Ash![row]!;
  const found = await ancestryOf(columns);
  expect(borrowed).toHaveLength(4);
  expect(
    found.etyma.flatMap(({ row, loans = [] }) =>
      loans.map(({ language, donors }) => [row, language, donors]),
    ),
  ).toEqual(borrowed.map((row) => [row, 1, [0]]));
  expect(groupsOf(found)).toEqual([]);
});

test("relatedness is tested across each split, and too few words prove nothing", async () => {
  const { relatedness } = await ancestryOf(descended(TWO_GROUPS));
  expect(relatedness.map(({ chance }) => chance)).toEqual([0.001, 0.001, 0.001, 0.001]);
  const few = await ancestryOf({ Ash: PROTOFORMS.slice(0, 8), Birch: PROTOFORMS.slice(8, 16) });
  expect(few.relatedness[0]!.chance).toBeGreaterThan(0.05);
});
