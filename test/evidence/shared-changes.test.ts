import { expect, it } from "vitest";
import { daughterFor } from "../../src/evidence/family.ts";
import { sharedAmong } from "../../src/evidence/shared-changes.ts";
import { DEFAULT_READING } from "../../src/formats/reading.ts";
import { pairsOf, rulesOf } from "./lists.ts";

it("finds the changes that daughters share, however each law is written", () => {
  const shared = sharedAmong(
    [
      ["North", "{f, s} > h; t > k", "fale hale, sina hina, mata maka"],
      ["South", "l > r; s > h", "fale fare, sina hina, masa maha"],
      ["West", "s > h / # _; t > k / _ u", "fale fale, sina hina, mata mata"],
    ].map(([name, laws, list]) => daughterFor(name!, rulesOf(laws!), pairsOf(list!), DEFAULT_READING)),
  );
  expect(shared).toEqual([
    {
      from: "s",
      to: "h",
      conditions: [
        {
          condition: "",
          daughters: [
            { name: "North", law: 0, words: 1 },
            { name: "South", law: 1, words: 2 },
          ],
        },
        { condition: "# _", daughters: [{ name: "West", law: 0, words: 1 }] },
      ],
    },
  ]);
});
