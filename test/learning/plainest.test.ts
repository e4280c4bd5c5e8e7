import { expect, test } from "vitest";
import { DEFAULT_READING } from "../../src/formats/reading.ts";
import { createTask } from "../../src/problems/reflexes/task.ts";
import { SearchSettings } from "../../src/search/settings.ts";
import { pairsOf, rulesOf } from "../evidence/lists.ts";

/** Some laws as a search that ended with them would print them. */
function printed(cascade: string, protoforms: string, author = "symbolic", grammar = {}) {
  const pairs = pairsOf(protoforms.replaceAll(/\S+/g, "$& $&,").slice(0, -1));
  const task = createTask({ pairs, reading: DEFAULT_READING }, SearchSettings.parse({ grammar }));
  const laws = rulesOf(cascade).map((rule) => ({ rule, author }));
  return task.conclude({ laws, lexicon: {} }).findings.rules.join("; ");
}

test.each([
  ["a target that an earlier law removed", "f > h; {f, s} > x", "fala sala", "f > h; s > x"],
  ["a neighbour that an earlier law removed", "e > i; t > s / _ {i, e}", "te ti ta", "e > i; t > s / _ i"],
  ["a class of one sound", "[+nasal] > ∅ / _ #", "tan kin sal", "n > ∅ / _ #"],
  ["a change of features to one sound", "[-son, -cont] > [+voice] / V _ V", "ata uti pal", "t > d / V _ V"],
  [
    "features that the sounds have already",
    "[-son] > [-voice, -nasal] / _ #",
    "ab ad aɡ az",
    "[-son] > [-voice] / _ #",
  ],
  ["[] for not first", "r > l / [] _", "ra ara tra", "r > l ! # _"],
  ["[] beside an exception", "b > v / [] _ ! m _", "ba aba alba amba", "b > v ! {m, #} _"],
  ["[] for not last", "k > x / _ []", "ak aka akta", "k > x ! _ #"],
  ["a set out of the chart's order", "{k, p, t} > ʔ / _ #", "ak ap at", "{p, t, k} > ʔ / _ #"],
])("a law is printed without %s", (_, cascade, protoforms, plain) =>
  expect(printed(cascade, protoforms)).toBe(plain),
);

test("a class with many members stays a class", () =>
  expect(printed("V > ∅ / _ #", "ta ti tu te")).toBe("V > ∅ / _ #"));

test("the user's own law stays as it was written", () =>
  expect(printed("f > h; {f, s} > x", "fala sala", "user")).toBe("f > h; {f, s} > x"));

test.each(["s > ʂ / {r, u, k, i} _", "{r, u, k, i} > ∅ / _ #"])(
  "a class of the user's keeps the members that no word has: %s",
  (law) => {
    const classes = [{ name: "RUKI", members: [..."ruki"] }];
    expect(printed(law, "isu usi", "symbolic", { classes })).toBe(law);
  },
);
