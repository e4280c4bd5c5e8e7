import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { lawReply } from "../../../agents/model/law-prompt.ts";
import { experiment } from "../../../api/experiments/experiment.ts";
import { InputError } from "../../../src/input-error.ts";
import { basicActionSource } from "../../../src/rules/basic-action.ts";
import { parseRule } from "../../../src/rules/parse.ts";
import { choices, refusal, scriptedServer } from "../../agents/model/scripted-server.ts";
import { save, scratch, verner } from "../../cli/verner.ts";

const [LAWS, WORDS] = [resolve("examples/hawaiian-laws.txt"), resolve("examples/hawaiian.tsv")];
const SUITE = {
  name: "single",
  rules: save("laws.txt", "t > k"),
  lists: [save("words.txt", "tama\nmata\ntiti\nlima\n")],
} as const;

const reply = (law: string) => ({ content: lawReply(basicActionSource(parseRule(law))) });
const flat = (url: string, ...names: string[]) =>
  ({
    strategy: "beam",
    samples: 3,
    jobs: 1,
    models: { models: names.map((name) => ({ name, baseUrl: url })), alone: true, retries: 0 },
  }) as const;

it("scores every sample, for each model and for the ensemble, and asks nothing twice", async () => {
  // Of four errors, the first law mends two, the second adds three, and prose changes nothing.
  const weak = [reply("t > k / # _"), reply("m > n"), { content: "I cannot tell." }];
  const server = await scriptedServer({
    coder: ({ body }) => choices(body.model === "weak" ? weak : Array(3).fill(reply("t > k"))),
  });
  const options = { ...flat(server.url, "weak", "strong"), each: true, out: join(scratch(), "runs") };
  const { rows } = await experiment(SUITE, options);
  expect(rows.map(({ agents, passRate, tasks }) => [agents, passRate, tasks[0]!.rewards])).toEqual([
    ["weak", 0, [0.5, 0, -0.75]],
    ["strong", 1, [1, 1, 1]],
    ["weak + strong", 1, [1, 1, 1, 0.5, 0, -0.75]],
  ]);
  expect(rows[2]!.rewardAt).toEqual({ 1: 1, 3: 1, 5: 0.7, 10: 0.275 });
  expect(rows[0]!.tasks[0]).toMatchObject({ laws: ["t > k"], words: 4, changed: 3, failed: 1 });

  const asked = server.of("coder").length;
  expect((await experiment(SUITE, options)).rows).toEqual(rows);
  expect(server.of("coder")).toHaveLength(asked);
});

it("never scores a request that got no reply as a wrong answer", async () => {
  const server = await scriptedServer({ coder: () => refusal(500, "down") });
  await expect(experiment(SUITE, flat(server.url, "model"))).rejects.toThrow("HTTP 500: down");
});

it("gives no table for a model that is not there", async () => {
  const server = await scriptedServer({ greeting: () => refusal(404, "The model `typo` does not exist") });
  const running = experiment(SUITE, flat(server.url, "typo"));
  await expect(running).rejects.toThrow(/typo/);
  await expect(running).rejects.toBeInstanceOf(InputError);
});

it("prints the paper's table, and the laws that had no example", async () => {
  const laws = save("laws.txt", "t > k\nx > h\na > e / _ #\n");
  const { status, stdout } = await verner(["experiment", "single", laws, WORDS]);
  expect(status).toBe(0);
  expect(stdout).toContain("single: 2 tasks, planning graph, rule price 0, at most 1 law");
  expect(stdout).toMatch(/Reward@1 +Reward@3 +Reward@5 +Reward@10 +Pass rate\nsymbolic +1.0000 .* 1.0000\n/);
  expect(stdout).toMatch(/change no word:\n {2}x > h\n$/);
});

it.each([
  [["cascades", LAWS, WORDS, "--laws", "2", "--count", "2"], 2],
  [["reflexes", WORDS, "--max-rules", "3"], 3],
  [["smp", "--count", "2"], 1],
  [["ling", "--count", "2", "--strategy", "beam"], 1],
])("runs %j within its cap on rules", async (args, cap) => {
  const { settings, rows } = JSON.parse(
    (await verner(["experiment", ...args, "--json", "--jobs", "1"])).stdout,
  );
  expect(settings).toMatchObject({ maxRules: cap, rulePrice: 0 });
  expect(rows[0].rewardAt[1]).toBeGreaterThan(0.3);
  for (const { rules } of rows[0].tasks) expect(rules.length).toBeLessThanOrEqual(cap);
});

it("refuses laws that change no word", async () => {
  const { status, stderr } = await verner(["experiment", "single", save("laws.txt", "x > h"), WORDS]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("changes any of the words")]);
});
