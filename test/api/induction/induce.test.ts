import { beforeAll, describe, expect, test } from "vitest";
import { symbolicCoder } from "../../../agents/symbolic/coder.ts";
import { evaluate } from "../../../api/induction/evaluate.ts";
import { induce } from "../../../api/induction/induce.ts";
import { inventedLanguage } from "../../../bench/invented-language.mjs";
import { applyCascade } from "../../../src/rules/cascade.ts";
import { parseRuleFile } from "../../../src/rules/rule-file.ts";

const list = (text: string) =>
  text
    .trim()
    .split(/\s+/)
    .map((row) => {
      const [protoform, reflex] = row.split(">");
      return { protoform, reflex };
    });

/** x > h, then k > x, then q > k. */
const CHAIN = list(`qama>kama siqu>siku qeli>keli naqo>nako moqa>moka kanu>xanu liki>lixi soka>soxa
  xalo>halo mexi>mehi nuxa>nuha lani>lani somu>somu`);

const derives = (ruleFile: string, word: string) =>
  applyCascade(parseRuleFile(ruleFile).rules, [...word]).join("");

describe("the laws", () => {
  test("a chain shift comes out in its order, though its last law has the most words", async () => {
    const { rules, accuracy, stopReason } = await induce(CHAIN);
    expect({ rules, accuracy, stopReason }).toEqual({
      rules: ["x > h", "k > x", "q > k"],
      accuracy: 1,
      stopReason: "solved",
    });
  });

  test("one stray word does not lose a link of the chain", async () =>
    expect((await induce([...CHAIN, ...list("pasu>paru")])).rules).toEqual(["x > h", "k > x", "q > k"]));

  test("an environment that a later law destroys is found", async () => {
    const { ruleFile, accuracy } = await induce(
      list(`fati>fet mani>men gasti>gest lambi>lemb sali>sel fatu>fat manu>man lambu>lamb salu>sal gasto>gast
        hundi>hund wolu>wol tiku>tik rosi>ros nato>nat`),
    );
    expect(accuracy).toBe(1);
    expect(["nasti", "nastu"].map((word) => derives(ruleFile, word))).toEqual(["nest", "nast"]);
  });

  test("a natural class gets one law", async () => {
    const { rules } = await induce(
      list(`lab>lap sub>sup rib>rip mad>mat nod>not sid>sit lug>luk reg>rek mog>mok baba>baba dodo>dodo gagi>gagi
        sabe>sabe lida>lida mugo>mugo sal>sal min>min tor>tor kap>kap`),
    );
    expect(rules).toEqual(["[-son] > [-voice] / _ #"]);
  });

  test("a nasal takes the place of its neighbour", async () => {
    const { rules, accuracy } = await induce(
      list(`anpa>ampa inbo>imbo unpe>umpe anka>aŋka onɡi>oŋɡi inku>iŋku ance>aɲce unɟa>uɲɟa enqo>eɴqo anqi>aɴqi
        anta>anta indo>indo nana>nana ini>ini on>on`),
    );
    expect(accuracy).toBe(1);
    expect(rules).toEqual([expect.stringContaining("place")]);
  });

  test("an inserted vowel copies its neighbour", async () => {
    const { rules, ruleFile } = await induce(
      list(
        "tal>tala kir>kiri mos>moso pun>punu sek>seke rit>riti lum>lumu nap>napa kor>koro ten>tene sa>sa kilo>kilo",
      ),
    );
    expect(rules).toHaveLength(1);
    expect(derives(ruleFile, "pil")).toBe("pili");
  });

  test("loans are exceptions, and the laws hold on unseen words", async () => {
    const { laws, seen, unseen } = inventedLanguage(3, 250, { changes: 4 });
    const { ruleFile, rules, accuracy } = await induce(seen);
    const found = parseRuleFile(ruleFile).rules;
    const right = unseen.filter(
      ({ protoform, reflex }) => applyCascade(found, protoform.split(" ")).join(" ") === reflex,
    );
    expect(accuracy).toBeLessThan(0.98);
    expect(right.length / unseen.length).toBeGreaterThan(0.95);
    expect(rules.length).toBeLessThanOrEqual(laws.length + 1);
  });

  test("a repeated row is no further evidence", async () => {
    const { rules } = await induce([...CHAIN, ...list("pasu>paru ".repeat(6))]);
    expect(rules).toEqual(["x > h", "k > x", "q > k"]);
  });

  test("any variant of a reflex may be the regular one", async () => {
    const { rules } = await induce([
      ...list("sapa>hapa lumi>lumi nolu>nolu"),
      { protoform: "misa", reflex: "mia, miha" },
    ]);
    expect(rules).toEqual(["s > h"]);
  });
});

describe("the search", () => {
  const { seen } = inventedLanguage(5, 60, { changes: 3 });
  const events = [];
  let first: Awaited<ReturnType<typeof induce>>;
  beforeAll(async () => {
    first = await induce(seen, { seed: 3, jobs: 2, onEvent: (event) => events.push(event) });
  });

  test("gives the same result for the same seed, on one core as on two", async () =>
    expect({ ...(await induce(seen, { seed: 3, jobs: 1 })), seconds: 0 }).toEqual({ ...first, seconds: 0 }));

  test("gives the same laws, cost and grades whatever the order of the rows", async () => {
    const found = ({ ruleFile, cost, laws }) => [
      ruleFile,
      cost,
      laws.map((law) => [law.strength, law.chains]),
    ];
    expect(first.rules.length).toBeGreaterThan(1);
    expect(found(await induce(seen.toReversed(), { seed: 3, jobs: 1 }))).toEqual(found(first));
  });

  test("decomposes by sound and outcome, runs each proposal in the sandbox, rebuilds and runs chains", () => {
    const of = (type: string) => events.filter((event) => event.type === type);
    const levels = new Set(of("goals").flatMap(({ goals }) => goals.map(({ level }) => level)));
    expect([...levels].sort()).toEqual(["outcome", "revision", "sound"]);
    const sources = of("proposal").flatMap(({ edits }) => edits.flatMap(({ rule }) => rule ?? []));
    expect(sources.length).toBeGreaterThanOrEqual(first.rules.length);
    expect(sources.filter((source) => !source.includes("BasicAction"))).toEqual([]);
    expect(of("tool_call").map(({ tool }) => tool)).toEqual(
      expect.arrayContaining(["run_basic_action", "environments", "refit_law", "rebuild_laws", "restart"]),
    );
    expect(of("verdict")).toHaveLength(of("proposal").length);
  });

  test("goes on past code that misbehaves", async () => {
    const vandal = {
      name: "vandal",
      code: async () => [{ edits: [{ kind: "insert", at: 0, rule: "throw new Error('out of ink')" }] }],
    };
    const reasons = [];
    const onEvent = (event) => event.outcome === "failed" && reasons.push(event.reason);
    const { accuracy } = await induce(CHAIN, { coders: [vandal, symbolicCoder], onEvent });
    expect(accuracy).toBe(1);
    expect(reasons[0]).toContain("out of ink");
  });

  test("stops at its limits with the best so far", async () => {
    expect(await induce(CHAIN, { maxRules: 2 })).toMatchObject({
      stopReason: "rule-limit",
      rules: { length: 2 },
    });
    expect(await induce(CHAIN, { steps: 1 })).toMatchObject({ stopReason: "step-limit", steps: 1 });
    expect(await induce(CHAIN, { signal: AbortSignal.abort() })).toMatchObject({
      stopReason: "interrupted",
      rules: [],
    });
  });

  test("as a flat beam only ever appends", async () => {
    const nodes = [];
    const { reward } = await induce(seen, {
      strategy: "beam",
      onEvent: (event) => event.type === "node" && nodes.push(event),
    });
    expect(reward).toBeGreaterThan(0.4);
    for (const { edits, laws } of nodes.slice(1))
      expect(edits).toMatchObject([{ kind: "insert", at: laws - 1 }]);
  });
});

describe("the user's own hypotheses", () => {
  const start = parseRuleFile("q > k\nz > s\nm > b\n");

  test("a cascade to start from is completed, and loses only the laws that do harm", async () => {
    const { rules, accuracy } = await induce(CHAIN, { start });
    expect(rules.toSorted()).toEqual(["k > x", "q > k", "x > h", "z > s"]);
    expect(accuracy).toBe(1);
  });

  test("kept laws stay", async () => {
    expect((await induce(CHAIN, { start, keep: [3] })).rules).toContain("m > b");
    await expect(induce(CHAIN, { start, keep: [4] })).rejects.toThrow("Cannot keep law 4");
  });

  test("words that are left out found no law", async () => {
    const { rules, notices } = await induce(CHAIN, { leaveOut: ["*xalo", "mehi", "nuxa"] });
    expect(rules).toEqual(["k > x", "q > k"]);
    expect(notices).toContain("Left out 3 rows (lines 9, 10, 11).");
    await expect(induce(CHAIN, { leaveOut: ["wombat"] })).rejects.toThrow("Cannot leave out wombat");
  });
});

test("cross-validation predicts each word from the others", async () => {
  const rows = list("tama>kama sita>sika telu>kelu nato>nako muti>muki lota>loka lani>lani mura>wura");
  const { accuracy, reward, laws, misses } = await evaluate(rows, { folds: 4 });
  expect(laws).toEqual([{ rule: "t > k", folds: 4 }]);
  expect(misses).toMatchObject([{ protoform: "m u r a", line: 8 }]);
  expect([accuracy, reward]).toEqual([7 / 8, 1 - 1 / 7]);
  await expect(evaluate(rows, { folds: 9 })).rejects.toThrow("9 folds");
});
