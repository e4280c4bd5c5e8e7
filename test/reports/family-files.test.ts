import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readWordList, reconstruct } from "verner";
import { beforeAll, expect, test } from "vitest";
import { save, scratch } from "../cli/verner.ts";
import { SETS, tsv } from "../problems/family/coast.ts";

const noCldf = !process.env.CI && spawnSync("cldf", ["--help"]).status !== 0;
const out = join(scratch(), "run");
const metadata = join(out, "cldf", "Wordlist-metadata.json");

beforeAll(async () => {
  const rows = [
    ["Gloss", "Atoll", "Bay, Old", "Cape_Town", "D'une"],
    ...SETS,
    ['=odd "one"', "", "ʒuʒu", "", ""],
  ];
  await reconstruct(save("coast.tsv", tsv(rows)), { out, jobs: 1 });
});

test("a reconstruction's CLDF dataset has its protoforms, cognate with the daughters' words", async () => {
  const { pairs } = await readWordList(metadata, { from: "Proto", to: "Cape_Town" });
  expect(pairs.map(({ protoform, reflex }) => [protoform.join(""), reflex.join("")])).toEqual(
    SETS.map((set) => [set[1], set[3]]),
  );
});

test.skipIf(noCldf)("that dataset is valid", { tags: "slow" }, () => {
  const { status, stdout, stderr } = spawnSync("cldf", ["validate", metadata], { encoding: "utf8" });
  expect([status, stdout + stderr]).toEqual([0, expect.not.stringMatching(/WARNING|ERROR/)]);
});

test("its NEXUS file says which daughters have each change", () => {
  const text = readFileSync(join(out, "innovations.nex"), "utf8");
  const changes = [...text.matchAll(/\d+ '(. > .)'/gu)].map(([, change]) => change);
  const rows = [...text.matchAll(/^ {2}(.+) ([01]{3})$/gmu)].map(([, name, states]) => [
    name,
    changes.filter((_, at) => states![at] === "1").sort(),
  ]);
  expect(Object.fromEntries(rows)).toEqual({
    Atoll: [],
    "'Bay, Old'": ["s > h"],
    "'Cape_Town'": ["k > ʔ"],
    "'D''une'": ["k > ʔ", "t > k"],
  });
  expect(text).toMatch(/TREE verner = \[&R\] \(.*\('Cape_Town','D''une'\)\d+/);
});
