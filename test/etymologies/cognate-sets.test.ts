import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { cognateSets } from "../../index.ts";
import { save, scratch, vernerJson } from "../cli/verner.ts";
import { inventedWords } from "./invented.ts";

const DAUGHTERS = {
  West: (word: string) => word.replaceAll("p", "b"),
  East: (word: string) => word.replaceAll("l", "r"),
  North: (word: string) => word.replaceAll("s", "ʃ"),
};
const WORDS = inventedWords(400, 1);
const [KNOWN, NEW] = [WORDS.slice(0, 30), WORDS.slice(30, 50)];
const ownWords = (at: number) => WORDS.slice(50 + 100 * at, 150 + 100 * at);
const dictionariesOf = (shared: string[]) =>
  Object.entries(DAUGHTERS).map(([language, reflexOf], at) => ({
    language,
    words: [...shared, ...ownWords(at)].map(reflexOf),
  }));
const run = join(scratch(), "run");

beforeAll(async () => {
  const rows = KNOWN.map((word, row) =>
    Object.values(DAUGHTERS).map((reflexOf, at) => (row === 0 && at === 1 ? "?" : reflexOf(word))),
  );
  const table = [Object.keys(DAUGHTERS), ...rows].map((row) => row.join("\t")).join("\n");
  await vernerJson(["reconstruct", save("sets.tsv", table), "--jobs", "1", "--out", run]);
});

test("dictionaries fill the gaps of a reconstruction and give new sets, which reconstruct reads", async () => {
  const table = join(scratch(), "sets.csv");
  const { sets } = await cognateSets(run, dictionariesOf([...KNOWN, ...NEW]), { table });
  expect(sets[0]).toMatchObject({ joins: 0, words: [{ language: "East", word: 0 }] });
  expect(
    sets
      .slice(1)
      .map(({ words }) => words.map(({ word }) => word))
      .sort(),
  ).toEqual(NEW.map((_, at) => Array(3).fill(KNOWN.length + at)).sort());
  const { protoforms } = await vernerJson(["reconstruct", table, "--jobs", "1", "--steps", "0"]);
  expect(protoforms.slice(KNOWN.length)).toEqual(sets.slice(1).map(({ protoform }) => protoform));
});

test("dictionaries that share no words give no sets", async () => {
  expect((await cognateSets(run, dictionariesOf([]))).sets).toEqual([]);
});

test("a file says whose words it has by its heading or its name, or else the user does", async () => {
  const [west, east, north] = dictionariesOf(NEW).map(({ words }) => words.slice(0, 25).join("\n"));
  const files = [save("a.tsv", `West\n${west}`), save("east.txt", east), `North=${save("b.txt", north)}`];
  const { sets } = await vernerJson(["etymologies", run, ...files]);
  expect(sets.map(({ words }) => words.length)).toEqual(NEW.map(() => 3));
  await expect(cognateSets(run, [save("b.txt", north)])).rejects.toThrow(/whose words.*West, East, North/);
  await expect(cognateSets(run, [files[0], files[0]])).rejects.toThrow(/West has two dictionaries/);
});
