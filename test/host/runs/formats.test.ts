import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fork } from "../../../api/fork.ts";
import { resume } from "../../../api/resume.ts";
import { readPrior } from "../../../host/read-prior.ts";
import { readTrace } from "../../../host/traces/read-trace.ts";
import { Grammar } from "../../../src/prior/grammar.ts";
import { PriceList } from "../../../src/prior/price.ts";
import { parseRule } from "../../../src/rules/parse.ts";
import { save, scratch, verner } from "../../cli/verner.ts";

// Users have files like these. If a test here fails, mend the program and leave the fixture as it is.
describe("format 1", () => {
  const fixture = join(import.meta.dirname, "..", "..", "fixtures", "format-1");
  const run = join(fixture, "run");
  const saved = JSON.parse(readFileSync(join(run, "result.json"), "utf8"));

  const applied = async (rules: string, forms: string) =>
    (await verner(["apply", rules, "-", "--join"], { input: forms.replaceAll(" ", "\n") })).stdout
      .trim()
      .replaceAll("\n", " ");

  test("a rule file keeps its meaning", async () => {
    expect(
      await applied(
        join(fixture, "rules.txt"),
        "maCa abadaɡa klub altal ati evlar atta kah anpa tit+i ˈtuku skola anga",
      ),
    ).toBe("mat͡sa aβaaɣwa klup awtaw eti evlær ata kaː ampa tisi tukə eskola aŋa");
    expect(await applied(join(run, "rules.txt"), "ika laŋi")).toBe("iʔa lani");
  });

  test("a run's trace opens, and the run can be forked", async () => {
    expect(await readTrace(run)).toMatchObject({
      stopReason: "step-limit",
      best: { id: saved.node, laws: 2 },
    });
    expect(await fork(run, { steps: 0 })).toMatchObject({ rules: saved.rules, accuracy: saved.accuracy });
  });

  const copyOf = (name: string) => {
    const copy = scratch();
    cpSync(join(fixture, name), copy, { recursive: true });
    return copy;
  };

  test.each(["stopped", "paradigm"])(
    "a run that stopped early goes on to a better result: %s",
    async (name) => {
      const before = JSON.parse(readFileSync(join(fixture, name, "result.json"), "utf8"));
      const copy = copyOf(name);
      const result = await resume(copy, { steps: 30 });
      expect(result.steps).toBeGreaterThan(before.steps);
      expect(result.accuracy).toBeGreaterThanOrEqual(before.accuracy);
      expect((await readTrace(copy)).best.id).toBe(result.node);
    },
  );

  test("a batch folder keeps its results, and takes more tasks", async () => {
    const more = '{"id": "b", "inputs": ["pa", "pi", "pu"], "outputs": ["fa", "fi", "fu"]}';
    const tasks = save("tasks.jsonl", readFileSync(join(fixture, "tasks.jsonl"), "utf8") + more);
    const { status, stderr } = await verner(["batch", tasks, "--out", copyOf("batch")]);
    expect([status, stderr]).toEqual([0, expect.stringContaining("2 of 2 done (1 earlier)")]);
  });

  test("a prior still makes its fragment cheaper", async () => {
    const prior = await readPrior(join(fixture, "prior.json"));
    const price = (grammar: object) =>
      new PriceList(Grammar.parse(grammar)).ofRule(parseRule("[-son] > [-voice] / _ #"));
    expect(price({ prior })).toBeLessThan(price({}));
  });

  test("a run is resumed from its checkpoint", async () => {
    const copy = scratch();
    cpSync(run, copy, { recursive: true });
    const steps: number[] = [];
    const result = await resume(copy, {
      steps: 10,
      onEvent: ({ type, step }) => type === "select" && steps.push(step),
    });
    expect([steps[0], result.accuracy]).toEqual([2, 1]);
  });
});
