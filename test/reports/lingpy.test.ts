import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, it } from "vitest";
import { groupBy } from "../../src/grouping.ts";
import { alignedTokens } from "../../src/reports/formats/aligned-tokens.ts";
import { save, scratch, verner } from "../cli/verner.ts";

const cells = (text: string) => text.split(" ").map((cell) => cell.replace("-", ""));

it.each([
  [
    ["t a k i", "t a - i"],
    ["t ˈa + k i", "t a + i"],
    ["t ˈa + k i", "t a + - i"],
  ],
  [
    ["t a k i", "t a - i"],
    ["t a k + i", "t a + i"],
    ["t a k + i", "t a - + i"],
  ],
  [
    ["t a i", "t a i"],
    ["+ t a . i +", "t a + i"],
    ["+ t a . - i +", "- t a - + i -"],
  ],
])("fills the alignment %j with the tokens %j", (rows, words, filled) => {
  expect(alignedTokens([...rows.map(cells), null], [...words.map(cells), []])).toEqual([
    ...filled.map(cells),
    null,
  ]);
});

it("writes a word list in which each alignment, less its gaps, is the word's tokens", async () => {
  const table = `Gloss,North,South,West
eye,ˈma+ta,maˈka,ma.ta
fish,ˈika,ˈi+ʔa,ika
louse,ku+ˈtu,ˈʔu+ku,kut
sky,ˈla.ŋi,lani,ˈlaŋ+i
two,ˈrua,ˈlua,ru+a+na
`;
  const run = join(scratch(), "run");
  expect(await verner(["reconstruct", save("family.csv", table), "--out", run])).toMatchObject({ status: 0 });
  const text = readFileSync(join(run, "wordlist.tsv"), "utf8");
  const { data } = Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true });
  expect(data.filter(({ TOKENS }) => /\+/.test(TOKENS!))).toHaveLength(6);
  expect(data.map(({ ALIGNMENT }) => cells(ALIGNMENT!).filter(Boolean).join(" "))).toEqual(
    data.map(({ TOKENS }) => TOKENS),
  );
  for (const set of groupBy(data, ({ COGID }) => COGID).values())
    expect(new Set(set.map(({ ALIGNMENT }) => cells(ALIGNMENT!).length)).size).toBe(1);
});
