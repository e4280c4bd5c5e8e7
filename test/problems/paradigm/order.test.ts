import { paradigm } from "verner";
import { expect, test } from "vitest";
import { save } from "../../cli/verner.ts";

const ROWS = ["sg pl", "peta piti", "kema kimi", "sela sili", "toka toki", "lupa lupi"].map((row) =>
  row.split(" "),
);
const solved = (rows: string[][]) =>
  paradigm(save("nouns.tsv", rows.map((cells) => cells.join("\t")).join("\n")), { jobs: 1 });

test("the order of rows and columns changes nothing, and the result is in the user's order", async () => {
  const found = await solved(ROWS);
  const turned = await solved([ROWS[0], ...ROWS.slice(1).toReversed()].map((cells) => cells.toReversed()));
  expect([turned.rules, turned.stems.toReversed()]).toEqual([found.rules, found.stems]);
  expect([found, turned].map(({ affixes }) => affixes.map(({ suffix }) => suffix))).toEqual([
    ["a", "i"],
    ["i", "a"],
  ]);
});
