import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { save, scratch, verner } from "./verner.ts";

const EXAMPLE = resolve("examples/hawaiian.tsv");

test("the example gives the textbook laws in a valid order, and apply reproduces its words", async () => {
  const out = join(scratch(), "run");
  const { status, stdout } = await verner(["induce", EXAMPLE, "--out", out, "--json"]);
  const { rules, words } = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(rules).toEqual(expect.arrayContaining(["{s, f} > h", "ŋ > n", "r > l"]));
  const places = ["{ʔ, h} > ∅", "k > ʔ", "t > k"].map((law) => rules.indexOf(law));
  expect(places.toSorted((a, b) => a - b)).toEqual(places);
  expect(places).not.toContain(-1);
  expect(JSON.parse(readFileSync(join(out, "result.json"), "utf8")).rules).toEqual(rules);
  const { forms } = JSON.parse((await verner(["apply", join(out, "rules.txt"), EXAMPLE, "--json"])).stdout);
  expect(forms).toEqual(words.map(({ output }) => output));
});

test("evaluate prints the score on unseen words", async () => {
  const { status, stdout } = await verner(["evaluate", EXAMPLE, "--folds", "2"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/derive \d+ of 66 words[\s\S]*t > k +2 of 2/);
});

test("replace programs are found for raw strings", async () => {
  const file = save("strings.tsv", "input\toutput\nab c\tx c\ncab\tcx\nba\tba\n");
  expect(
    JSON.parse((await verner(["induce", file, "--language", "replace", "--json"])).stdout).programs,
  ).toEqual([["ab", "x"]]);
});

test.each([
  [["induce", "missing.tsv"], /missing\.tsv/],
  [["induce", save("empty.tsv", "")], /empty/],
  [["induce", EXAMPLE, "--max-rules", "many"], /whole number/],
  [["induce", EXAMPLE, "--keep", "1"], /no laws to keep/],
  [["induce", EXAMPLE, "--start", save("laws.txt", "t > k\nk > / _ _\n")], /line 2/],
  [["induce", save("one.tsv", "a\tb\nc\n"), "--language", "replace"], /line 2/],
  [["deduce"], /^verner: Unknown command/],
])("bad input exits with 2 and its cause: %j", async (args, cause) => {
  const { status, stdout, stderr } = await verner(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});
