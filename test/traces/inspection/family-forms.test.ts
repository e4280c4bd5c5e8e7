import { join } from "node:path";
import { reconstruct } from "verner";
import { expect, test } from "vitest";
import { familyEntry } from "../../../traces/inspection/family-forms.ts";
import { scratch, verner } from "../../cli/verner.ts";

test("the trace of a reconstruction names the languages of its tree, and writes protoforms as words", async () => {
  const out = join(scratch(), "run");
  await reconstruct("examples/daughters.csv", { out, maxRules: 0, jobs: 1 });
  const { stdout } = await verner(["trace", out, "--path"]);
  expect(stdout).toMatch(/tree = \(.*\(Samoan, Hawaiian\)/);
  expect(stdout).toMatch(/protoforms = \p{L}+ /u);
});

test("a revision lists only the words that are new", () => {
  const daughters = [
    { name: "Cape", rank: 2 },
    { name: "Atoll", rank: 0 },
    { name: "Bay", rank: 1 },
  ];
  const [before, after] = ["· t a - | · · · k u |", "· t a n | · · · k u |"];
  expect(familyEntry(daughters, "ancestor of 0,2", after, before)).toEqual({
    name: "ancestor of Atoll + Cape",
    form: "tan",
  });
});
