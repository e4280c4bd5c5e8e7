import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hypothesisOfRun } from "../../../api/fork.ts";
import { reconstructionOfRun } from "../../../api/review/family-run.ts";
import { save, vernerJson } from "../../cli/verner.ts";
import { fixture } from "../../fixtures/copy.ts";

describe("a family whose words are aligned otherwise today", () => {
  const run = fixture("0.3.0/family");
  const saved = JSON.parse(readFileSync(join(run, "result.json"), "utf8"));

  test("opens with the protoforms, confidences and laws that it stored", async () => {
    const { protoforms, etyma, tree, rules, prefixes, daughters } = await reconstructionOfRun(run);
    expect(protoforms[0]).toBe("w o n a l u");
    expect({ protoforms, etyma, tree, rules, prefixes }).toEqual({
      protoforms: saved.protoforms,
      etyma: saved.etyma,
      tree: saved.tree,
      rules: saved.rules,
      prefixes: [],
    });
    expect(daughters.map(({ accuracy }) => accuracy)).toEqual(
      saved.daughters.map(({ accuracy }) => accuracy),
    );
  });

  test("gives its search's choices for the words that still fit", async () => {
    const { task, hypothesis } = await hypothesisOfRun(run);
    // No first guess has f for p, so only a word that was read from the hypothesis can show it.
    const lexicon = Object.fromEntries(
      Object.entries(hypothesis.lexicon).map(([key, value]) => [
        key,
        typeof value === "string" ? value.replaceAll("p", "f") : value,
      ]),
    );
    const { protoforms } = task.conclude({ laws: [], lexicon }).findings;
    expect([protoforms[0], protoforms[4]]).toEqual(["n a l u", "f e m o"]);
  });

  test("predicts by its laws", async () => {
    const table = save("new.csv", "North,South,West\nlusa,?,rusa\n");
    expect((await vernerJson(["predict", run, table])).rows[0].South).toBe("l u h a");
  });
});
