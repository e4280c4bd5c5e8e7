import { join } from "node:path";
import { expect, test } from "vitest";
import { applyRules, check, fork, InputError, induce, paradigm, readTrace } from "../../index.ts";
import { scratch } from "../cli/verner.ts";
import { DEVOICING, tableFile } from "../problems/paradigm/tables.ts";

const PAIRS = ["mata maka", "tolu kolu", "tai kai", "ata aka", "lima lima"]
  .map((row) => row.split(" "))
  .map(([protoform, reflex]) => ({ protoform, reflex }));

test.each([
  [[["mata", "maka"]], {}, /Pair 1 must be an object/],
  [[{ protoform: "mata", reflex: null }], {}, /reflex of pair 1 must be a string/],
  [undefined, {}, /must be a path, or a list of pairs/],
  [PAIRS, { maxrule: 1 }, /Did you mean "maxRules"/],
  [PAIRS, { grammar: { stars: false } }, /stars/],
])("bad input is an InputError: %j with %j", async (words, options, message) => {
  const error = await induce(words, options).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("applyRules and check take a result, or laws and pairs in memory", async () => {
  const result = await induce(PAIRS);
  expect((await applyRules(result, ["tapu"])).forms).toEqual(["k a p u"]);
  expect((await applyRules(["t > s / _ i"], ["tita"])).forms).toEqual(["s i t a"]);
  expect(await check(result)).toMatchObject({ accuracy: 1, rules: ["t > k"] });
  expect(await check(["t > k / # _"], PAIRS)).toMatchObject({ accuracy: 0.6 });
});

test("a fork of a paradigm starts at the cost of its node, and loses nothing", async () => {
  const [out, forked] = [join(scratch(), "run"), join(scratch(), "fork")];
  const whole = await paradigm(tableFile(DEVOICING), { out });
  const result = await fork(out, { node: 1, out: forked });
  expect((await readTrace(forked)).nodes[0].cost).toBeCloseTo((await readTrace(out)).nodes[1].cost, 6);
  expect(result.cost).toBeCloseTo(whole.cost, 0);
});
