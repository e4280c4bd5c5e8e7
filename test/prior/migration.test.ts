import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fork } from "../../api/fork.ts";
import { resume } from "../../api/resume.ts";
import { orderOf } from "../../host/batch/order.ts";
import { readPrior } from "../../host/read-prior.ts";
import { readRecord } from "../../host/run-folder.ts";
import { StoredPrior } from "../../src/prior/migration.ts";
import { Prior } from "../../src/prior/prior.ts";
import { save, scratch, verner } from "../cli/verner.ts";
import { copyOfFixture, fixture } from "../fixtures/copy.ts";
import { saving } from "./saving.ts";

const FILE = fixture("format-1/prior.json");
const jsonAt = (path: string) => JSON.parse(readFileSync(path, "utf8"));
const migrated = (entries: object) =>
  StoredPrior.parse({ format: 1, runs: 6, laws: 22, fragments: [], classes: [], ...entries });
const ofFragment = (parts: object) =>
  migrated({ fragments: [{ left: [], right: [], runs: 4, bits: 3, ...parts }] });

test("a file of format 1 opens as a prior of the present format, which favours its fragment", async () => {
  const prior = await readPrior(FILE);
  expect(Prior.parse(prior)).toMatchObject({ alone: false, fittedTo: { cascades: 3, laws: 6 } });
  expect(saving(prior, "[-son] > [-voice] / _ #")).toBeGreaterThan(2);
});

test.each([
  [{ target: "C", change: "[+voice]", left: ["V"], right: ["V"] }, "s > z / V _ V", "z > s / _ #"],
  [{ change: "∅", left: ["#", "C"] }, "r > ∅ / # C _", "r > l / _ #"],
  [{ target: "∅", change: "e", left: ["#"] }, "∅ > e / # _", "e > ∅ / _ #"],
  [{ target: "{t, k}", change: "{d, ɡ}" }, "{t, k} > {d, ɡ}", "d > t"],
  [{ change: "{d, ɡ}", right: ["C*", "i"] }, "a > e / _ C* i", "a > e / _ #"],
  [{ target: "C", change: "place(right)" }, "n > [αlabial] / _ [αlabial]", "n > l"],
  [{ target: "[+nasal]", right: ["#"] }, "[+nasal] > ∅ / _ #", "s > h"],
  [{ change: "[+long] [-voice]", right: ["#"] }, "a > e / _ #", "a > e"],
])("the fragment %j favours %s over %s", (parts, law, other) => {
  const prior = ofFragment(parts);
  expect(saving(prior, law)).toBeGreaterThan(Math.max(0, saving(prior, other)));
});

test("a class stays cheaper as a target and as a neighbour", () => {
  const prior = migrated({ classes: [{ matrix: "[-son, +voice]", runs: 4, bits: 3 }] });
  for (const law of ["[-son, +voice] > ∅", "a > o / _ [-son, +voice]"])
    expect(saving(prior, law)).toBeGreaterThan(0.5);
});

test("bits that the user has lowered still count", () => {
  const savingAt = (bits: number) => saving(ofFragment({ target: "l", change: "n", bits }), "l > n");
  expect(savingAt(1)).toBeGreaterThan(savingAt(3));
});

test("a run that holds a prior of format 1 is resumed, forked and traced with it", async () => {
  const [run, prior] = [copyOfFixture("0.2.0/run-with-prior"), await readPrior(FILE)];
  expect(jsonAt(join(run, "run.json")).settings.grammar.prior.format).toBe(1);
  expect((await verner(["trace", run, "--word", "mata"])).stdout).toContain("maka");
  const forked = await fork(run, { out: scratch() });
  expect(readRecord(forked.run!).settings.grammar.prior).toEqual(prior);
  expect(await resume(run)).toMatchObject({ rules: ["t > k"], accuracy: 1 });
});

test("a batch that was begun with a prior of format 1 keeps its results, but only for the same words", async () => {
  const [out, tasks] = [scratch(), fixture("format-1/tasks.jsonl")];
  const batch = (file: string) => verner(["batch", file, "--prior", FILE, "--jobs", "1", "--out", out]);
  await batch(tasks);
  // A key holds the version of the package, so no stored batch could stand for every earlier one.
  const path = join(out, "tasks", "a", "run.json");
  const record = jsonAt(path);
  record.settings.grammar.prior = jsonAt(FILE);
  writeFileSync(path, JSON.stringify(record));
  const manifest = { format: 2, tasks: [{ id: "a", key: orderOf("a", record).key }] };
  writeFileSync(join(out, "batch.json"), JSON.stringify(manifest));

  const changed = save("tasks.jsonl", readFileSync(tasks, "utf8").replace("maka", "maha"));
  expect((await batch(changed)).stderr).toContain("holds another batch");
  expect((await batch(tasks)).stderr).toContain("1 of 1 done (1 earlier)");
});
