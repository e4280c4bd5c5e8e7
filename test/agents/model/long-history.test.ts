import { describe, expect, test } from "vitest";
import { estimatedTokens } from "../../../agents/model/budget.ts";
import { runSearch } from "../../../host/run.ts";
import { reflexesSpec } from "../../../src/problems/reflexes/task.ts";
import { printRule } from "../../../src/rules/print.ts";
import { parseRuleFile } from "../../../src/rules/rule-file.ts";
import { fantasist, historian } from "./historians.ts";
import { longHistory } from "./long-history.ts";
import { type Script, scriptedServer } from "./scripted-server.ts";

const { data, truth, nearly, accuracyOf } = longHistory(1, 300);

/** A whole run with one model. Gives the share of unseen words derived before the model's turn, and after it. */
async function runWith(script: Script) {
  const server = await scriptedServer(script);
  let symbolic: readonly string[] = [];
  const { ruleFile } = await runSearch(reflexesSpec(data), {
    models: { models: [{ name: "m", baseUrl: server.url }] },
    without: ["chains"],
    onBest: ({ rules }) => {
      if (server.of("planner").length === 0) symbolic = rules;
    },
  });
  const asked = server.requests.flatMap(({ body }) => [
    ...body.messages.map(({ content }) => content ?? ""),
    JSON.stringify(body.tools ?? ""),
  ]);
  expect(server.requests.length).toBeLessThanOrEqual(13);
  expect(estimatedTokens(asked)).toBeLessThan(100_000);
  const after = accuracyOf(parseRuleFile(ruleFile).rules.map((rule) => printRule(rule)));
  return { before: accuracyOf(symbolic), after };
}

describe("on 300 words with a history of 34 laws", { tags: ["slow"], timeout: 300_000 }, () => {
  test("a model that knows the true cascade lifts the result to it", async () => {
    const { before, after } = await runWith(historian(truth));
    expect(after).toBeGreaterThanOrEqual(0.97);
    expect(after).toBeGreaterThan(before);
  });

  test("so does one that has five conditions wrong", async () => {
    expect(accuracyOf(nearly)).toBeLessThan(0.7);
    const { before, after } = await runWith(historian(nearly));
    expect(after).toBeGreaterThanOrEqual(0.95);
    expect(after).toBeGreaterThan(before);
  });

  test("one that talks nonsense costs no accuracy", async () => {
    const { before, after } = await runWith(fantasist(1));
    expect(before).toBeGreaterThan(0.5);
    // Refitting its nonsense can lead to a cheaper cascade, which may differ on a few unseen words either way.
    expect(after).toBeGreaterThan(before - 0.01);
  });
});
