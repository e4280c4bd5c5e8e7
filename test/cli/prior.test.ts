import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { fixture } from "../fixtures/copy.ts";
import { save, scratch, verner } from "./verner.ts";

const cwd = scratch();
const run = (line: string) => verner(line.split(" "), { cwd });
const write = (name: string, text: string) => writeFileSync(join(cwd, name), text);
const json = (name: string) => JSON.parse(readFileSync(join(cwd, name), "utf8"));

/** A task in which `from` is voiced between vowels only. */
function voicing(from: string, to: string) {
  const frames = [
    "a_a",
    "i_o",
    "mu_e",
    "no_i",
    "le_u",
    "a_i",
    "_a",
    "_im",
    "_ol",
    "a_",
    "mi_",
    "no_",
    "an_a",
    "o_ra",
  ];
  const inputs = frames.map((frame) => frame.replace("_", from));
  return { id: from, inputs, outputs: frames.map((frame, at) => frame.replace("_", at < 6 ? to : from)) };
}

beforeAll(async () => {
  write("tasks.jsonl", [voicing("p", "b"), voicing("t", "d")].map((task) => JSON.stringify(task)).join("\n"));
  expect((await run("batch tasks.jsonl --jobs 1 --out batch")).status).toBe(0);
});

it("learns from a batch, and a later run pays less for the same kind of law", async () => {
  const { stdout, stderr } = await run("prior batch batch/tasks/p");
  expect(stdout).toMatch(/1 +[\d.]+ +[\d.]+ +p > b \/ V _ V/);
  expect(stderr).toContain("it repeats");
  expect(json("prior.json")).toMatchObject({ format: 2, alone: false, fittedTo: { cascades: 2, laws: 2 } });

  const { inputs, outputs } = voicing("s", "z");
  write(
    "words.tsv",
    ["protoform\treflex", ...inputs.map((input, at) => `${input}\t${outputs[at]}`)].join("\n"),
  );
  const plain = JSON.parse((await run("induce words.tsv --json")).stdout);
  const primed = JSON.parse((await run("induce words.tsv --json --prior prior.json --out primed")).stdout);
  expect(primed.rules).toEqual(["s > z / V _ V"]);
  expect(primed.cost).toBeLessThan(plain.cost);
  expect(json("primed/run.json").settings.grammar.prior).toEqual(json("prior.json"));
});

const lawsOf = async (line: string) =>
  JSON.parse((await run(`prior ${line} --json`)).stdout).laws.map(({ rule }: { rule: string }) => rule);

it("passes over a law that few words support, but trusts one that the user has added to a run", async () => {
  const { inputs, outputs } = voicing("k", "ɡ");
  write("thin.tsv", [...inputs.map((input, at) => `${input} > ${outputs[at]}`), "fa > ha"].join("\n"));
  write("thin.txt", "k > ɡ / V _ V\nf > h\n");
  await run("induce thin.tsv --start thin.txt --steps 0 --out thin");
  appendFileSync(join(cwd, "thin", "rules.txt"), "l > r\n");
  expect(await lawsOf("thin batch/tasks/p")).toEqual(["k > ɡ / V _ V", "l > r", "p > b / V _ V"]);
});

it("takes a folder of runs, and the daughters of a reconstruction", async () => {
  cpSync(join(cwd, "batch", "tasks"), join(cwd, "several"), { recursive: true });
  expect(await lawsOf("several")).toEqual(await lawsOf("batch"));
  cpSync(fixture("0.2.0/family"), join(cwd, "family"), { recursive: true });
  expect(await lawsOf("family")).toContain("k > ʔ");
});

it("fits a table of changes with no runs, alone and with its credit", async () => {
  write("changes.csv", "from,to,where,branches,families\ns,h,anywhere,30,9\nk,h,initial,8,4\n");
  expect((await run("prior --changes changes.csv --alone --credit Handbook --out table.json")).status).toBe(
    0,
  );
  expect(json("table.json")).toMatchObject({ credit: ["Handbook"], alone: true, fittedTo: { changes: 2 } });
  expect(json("table.json").weights.change[""]["to h"]).toBeGreaterThan(0);
});

it("is tested on laws that it was not fitted to, and on no others", async () => {
  write("unseen.txt", "f > v / V _ V\n");
  const { test, prior } = JSON.parse((await run("prior batch --test unseen.txt --json")).stdout);
  expect(prior.fittedTo.laws).toBe(2);
  expect(test.laws[0].with).toBeLessThan(test.laws[0].without);
  expect((await run("prior batch --test batch/tasks/p")).stderr).toContain("fitted to the same problem");
});

it("--without prior prices a change and its reverse alike", async () => {
  const costOf = async (from: string, to: string, flags: string) => {
    write(
      "one-way.tsv",
      ["a_a", "_i", "u_", "_ama", "ni_u"]
        .map((frame) => `${frame.replace("_", from)} > ${frame.replace("_", to)}`)
        .join("\n"),
    );
    return JSON.parse((await run(`induce one-way.tsv --json --steps 2${flags}`)).stdout).cost;
  };
  expect(await costOf("s", "h", "")).toBeLessThan((await costOf("h", "s", "")) - 1);
  expect(await costOf("s", "h", " --without prior")).toBeCloseTo(await costOf("h", "s", " --without prior"));
  expect((await run("induce one-way.tsv --without prior --prior any.json")).stderr).toContain("not both");
});

it("leaves out a run that is not solved, and needs two that are", async () => {
  write("unsolved.tsv", "protoform\treflex\nkata\tsolu\npili\tmena\n");
  await run("induce unsolved.tsv --steps 0 --out unsolved");
  const { status, stderr } = await run("prior unsolved batch/tasks/p --out other.json");
  expect(status).toBe(2);
  expect(stderr).toMatch(/Left out unsolved: it derives only 0%.*at least two different problems/s);
});

it("never overwrites a file that is not a prior", async () => {
  write("notes.json", "{}");
  expect((await run("prior batch --out notes.json")).status).toBe(2);
  expect(json("notes.json")).toEqual({});
});

const fragments = [{ left: ["[+wet]"], right: [], runs: 2, bits: 1 }];

it.each([
  ["k > ʔ", "is not a prior"],
  ['{"format": 3}', "needs a later version"],
  ['{"format": 2}', "damaged"],
  ['{"format": 2, "weights": {"change": {"": {"distance": 5000}}}}', "weights.change"],
  ['{"format": 1}', "damaged"],
  [JSON.stringify({ format: 1, runs: 2, laws: 2, fragments, classes: [] }), "cannot read the fragment"],
])("refuses %s as a prior", async (text, cause) => {
  const { status, stderr } = await verner(["paradigm", "-", "--prior", save("prior.json", text)]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});
