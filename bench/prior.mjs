// Fits Verner's own prior again, or tests it on families that it is not fitted to. docs/prior.md names the data.
// Build, then run `node bench/prior.mjs LISTS --runs DIR --out FILE [--changes FILE] [--leave-out FAMILY,FAMILY]`.
// LISTS has a folder for each family, of TSV files with the ancestor in the first column and a daughter in each other.
// Their laws are induced into DIR, and runs that are there already are not done again.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import Papa from "papaparse";

/** A shorter list says too little of which sounds its language has. */
const LEAST_PAIRS = 40;

const text = { type: "string" };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: text, out: text, changes: text, "leave-out": text },
});
const [lists] = positionals;
const { runs, out, changes } = values;
if (!lists || !runs || !out) throw new Error("Name a folder of families, --runs and --out.");
const families = readdirSync(lists).sort();
const leftOut = values["leave-out"]?.split(",") ?? [];
const unknown = leftOut.find((family) => !families.includes(family));
if (unknown) throw new Error(`${lists} has no family ${unknown}. It has ${families.join(", ")}.`);

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

function verner(args, output) {
  const stdio = ["ignore", output, "inherit"];
  const { status } = spawnSync(process.execPath, [inProject("dist/cli/verner.js"), ...args], { stdio });
  if (status !== 0) process.exit(status ?? 1);
}

function induceDaughters(family, name) {
  const file = join(lists, family, name);
  const { data, meta } = Papa.parse(readFileSync(file, "utf8"), { delimiter: "\t", header: true });
  const [ancestor, ...daughters] = meta.fields;
  for (const daughter of daughters) {
    const run = join(runs, family, `${basename(name, ".tsv")}-${daughter}`);
    if (data.filter((row) => row[daughter]).length >= LEAST_PAIRS && !existsSync(run))
      verner(
        ["induce", file, "--from", ancestor, "--to", daughter, "--without", "chains", "--out", run],
        "ignore",
      );
  }
}

for (const family of families)
  for (const name of readdirSync(join(lists, family)))
    if (name.endsWith(".tsv")) induceDaughters(family, name);

const { credit } = JSON.parse(readFileSync(inProject("src/prior/default-prior.json"), "utf8"));
verner(
  [
    "prior",
    ...families.flatMap((family) => [...(leftOut.includes(family) ? ["--test"] : []), join(runs, family)]),
    ...(changes ? ["--changes", changes] : []),
    ...credit.flatMap((line) => ["--credit", line]),
    // Real lists are noisy, so each law is judged by its own support and not by its run's accuracy.
    ...["--min-accuracy", "0", "--alone", "--out", out],
  ],
  "inherit",
);
