import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { reconstruct } from "verner";
import { describe, expect, test } from "vitest";
import { asText } from "../../../src/reports/formats/text.ts";
import { reconstructionSummary } from "../../../src/reports/reconstruction-report.ts";
import { save, scratch } from "../../cli/verner.ts";
import { HEADER, SETS, tsv } from "./coast.ts";
import { ancestryOf, descended, groupsOf } from "./invented.ts";

const run = (rows: string[][], options = {}) =>
  reconstruct(save("coast.tsv", tsv(rows)), { jobs: 1, ...options });

/** Only three words show the loss of each final consonant. */
const FEW_WORDS = "sapum terim nosam pakit sulet ranot mesa tupi lamo rita pesu kota nimi wera sotu lupa"
  .split(" ")
  .map((word) => [...word].join(" "));

test("the order of rows and columns changes nothing, though the words leave ties", async () => {
  const rows = [
    ...SETS,
    ["fog", "mil", "mir", "", ""],
    ["dew", "", "", "napu", "nopu"],
    ["ash", "we", "wi", "wi", "we"],
  ];
  const found = await run([HEADER, ...rows]);
  const turned = await run([HEADER, ...rows.toReversed()].map((cells) => cells.toReversed()));
  expect(turned.protoforms.toReversed()).toEqual(found.protoforms);
  expect([turned.tree, turned.rules]).toEqual([found.tree, found.rules]);
  expect(turned.daughters.map(({ name }) => name)).toEqual(["Dune", "Cape", "Bay", "Atoll"]);
  expect(
    turned.etyma
      .at(-1)
      .alignment.slice(1)
      .map((cells) => cells.join("")),
  ).toEqual(SETS[0].slice(1).toReversed());
});

test("words that two languages have lost speak for a subgroup, and those never asked for do not", async () => {
  const rows = (cell: string) =>
    "mino lume wali nemu amo ilu pema olin wela nomi upa lewo mane iwo pilu onem"
      .split(" ")
      .map((form) => [form, cell, form, form, cell]);
  expect(groupsOf(await run([HEADER, ...SETS, ...rows("")]))).toContain("Atoll + Dune");
  expect(groupsOf(await run([HEADER, ...SETS, ...rows("?")]))).not.toContain("Atoll + Dune");
});

test("a word with no cognate gets no protoform, no confidence and no derivation", async () => {
  const found = await run([HEADER, ["odd", "", "ʒuʒu", "", ""], ...SETS]);
  expect(found.etyma[0]).toMatchObject({
    protoform: "",
    confidence: null,
    unused: [{ language: 1, reason: "no-cognate" }],
  });
  expect(found.daughters[1].pairs).toBe(SETS.length);
  const printed = asText(reconstructionSummary(found, 50));
  expect(printed).toMatch(/Bay +ʒuʒu +odd +no cognate/);
});

test("a correspondence is counted where it is attested, and every proto-sound has one", async () => {
  const partly = [
    ["a", "ŋami", "ŋami", "", ""],
    ["b", "ŋolu", "ŋolu", "", ""],
    ["c", "", "ŋepa", "ŋepa", ""],
    ["d", "", "ŋuni", "ŋuni", ""],
  ];
  const { inventory } = await run([HEADER, ...SETS, ...partly, ["e", "wa", "wa", "wa", "wa"]]);
  const rowsOf = (sound: string) =>
    inventory
      .find((phoneme) => phoneme.sound === sound)
      .correspondences.map(({ reflexes, places, partial }) => `${reflexes} ${places}+${partial}`)
      .sort();
  expect(rowsOf("ŋ")).toEqual([",ŋ,ŋ, 2+0", "ŋ,ŋ,, 2+0"]);
  expect(rowsOf("p")).toEqual(["p,p,p,p 2+1"]);
  expect(rowsOf("w")).toEqual(["w,w,w,w 1+0"]);
});

test("cognates.tsv keeps the user's protoforms and loans, and corrections to it stand", async () => {
  const out = join(scratch(), "run");
  const rows = [
    ...SETS.map((set, at) => [...set, at === 1 ? "sotuh" : "", ""]),
    ["tea", "ti", "ti", "", "", "", "yes"],
  ];
  await run([[...HEADER, "Mine", "Loan"], ...rows], { byMeaning: true, from: "Mine", out });
  const path = join(out, "cognates.tsv");
  writeFileSync(path, readFileSync(path, "utf8").replace(/(Dune\tsun\t.*\t)\d+\t/, "$1999\t"));
  const { etyma } = await reconstruct(path, { byMeaning: true, jobs: 1 });
  expect(etyma.filter(({ given }) => given).map(({ cited }) => cited)).toEqual(["sotuh"]);
  expect(etyma.flatMap(({ gloss, unused = [] }) => unused.map(({ reason }) => `${gloss} ${reason}`))).toEqual(
    ["sun no-cognate", "tea loan", "tea loan"],
  );
});

describe("rows that show no change", () => {
  const columns = descended(
    { Ash: ["s > h", "{m, t} > ∅ / _ #"], Birch: ["p > f"], Cedar: ["t > ʔ"], Deal: ["t > ʔ", "r > l"] },
    FEW_WORDS,
  );
  const withRows = (rows: string[][]) =>
    Object.fromEntries(
      Object.entries(columns).map(([name, words], at) => [name, [...words, ...rows.map((row) => row[at]!)]]),
    );
  const unchanged = "w a n i, m u n a, n i k u, a m e, k o w i, m a m u, e n o, k e m a".split(", ");

  test.each([
    ["none", []],
    ["in every language", unchanged.map((form) => Array(4).fill(form))],
    ["in two languages", unchanged.map((form) => [form, "?", "?", form])],
    ["one long one", [Array(4).fill(unchanged.join(" ").concat(" ").repeat(2).trim())]],
  ])("move neither protoforms nor tree: %s", async (_, rows) => {
    const found = await ancestryOf(withRows(rows));
    expect(found.protoforms.slice(0, FEW_WORDS.length)).toEqual(FEW_WORDS);
    expect(groupsOf(found)).toEqual(["Cedar + Deal"]);
  });
});
