import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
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
  expect(stdout).toContain("C > [+voice] / V _ V");
  expect(stderr).toContain("it repeats");
  expect(json("prior.json")).toMatchObject({ format: 1, runs: 2 });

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
  ['{"format": 2}', "needs a later version"],
  ['{"format": 1}', "damaged"],
  [JSON.stringify({ format: 1, runs: 2, laws: 2, fragments, classes: [] }), "cannot read the fragment"],
])("refuses %s as a prior", async (text, cause) => {
  const { status, stderr } = await verner(["paradigm", "-", "--prior", save("prior.json", text)]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});
