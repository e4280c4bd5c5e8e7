import { expect, test } from "vitest";
import { openLexicon } from "../../../host/word-files.ts";
import { Grammar } from "../../../src/prior/grammar.ts";
import { FamilyHypotheses } from "../../../src/problems/family/hypotheses.ts";
import { familyTableIn } from "../../../src/problems/family/read.ts";
import { applyEdits } from "../../../src/search/hypothesis.ts";
import { descended, PROTOFORMS, tableOf } from "./invented.ts";

async function familyOf(columns: Record<string, string[]>) {
  const { table } = familyTableIn(await openLexicon(tableOf(columns), {}, "languages"), {});
  return new FamilyHypotheses(table, Grammar.parse({}));
}

test("a stored history keeps a subgroup's other words, when one is no longer taken for a cognate", async () => {
  const columns = descended({ Ash: ["s > h"], Birch: ["s > h"], Cedar: ["r > l"], Deal: ["e > i"] });
  const before = await familyOf(columns);
  const start = { laws: [], lexicon: { tree: [[0, 1], 2, 3] } };
  const shared = before.historyOf(start).withLayers(new Map([[1, before.model.sets.layers[0]!]]));
  const stored = applyEdits(start, before.revision(start, shared)[0]!, "symbolic");

  const fewer = columns.Ash!.with(0, "");
  const after = await familyOf({ ...columns, Ash: fewer, Birch: fewer });
  const { layer } = after.historyOf(stored).nodes[1]!;
  expect(PROTOFORMS.map((_, set) => after.model.sets.wordOf(layer, set).join(" "))).toEqual(fewer);
});
