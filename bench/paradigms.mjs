// Scores `paradigm` or `allophones` on a folder of problems with keys. docs/paradigms.md gives the layout.
// Build, then run `node bench/paradigms.mjs FOLDER [--features simple|none] [--no-star] [--find-pairs]`.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { allophones, paradigm } from "../dist/library/index.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    features: { type: "string", default: "all" },
    "no-star": { type: "boolean" },
    "find-pairs": { type: "boolean" },
    steps: { type: "string" },
  },
});
const [folder] = positionals;
if (!folder) throw new Error("Name a folder of problems.");
const options = {
  grammar: { features: values.features, star: !values["no-star"] },
  ...(values.steps && { steps: Number(values.steps) }),
};

const mean = (numbers) => numbers.reduce((sum, number) => sum + Number(number), 0) / numbers.length;

async function scoreParadigm(file, key) {
  const { stems, rules } = await paradigm(file, options);
  const accuracy = mean(stems.map((stem, row) => key.stems[row].includes(stem)));
  return { accuracy, coverage: mean(stems.map(Boolean)), solved: accuracy === 1, rules: rules.length };
}

async function scoreAllophones(file, { pairs }) {
  const { unexplained, rules } = await allophones(file, { ...options, pairs });
  return { solved: unexplained.length === 0, rules: rules.length };
}

async function scoreDiscovery(file, { pairs }) {
  const { phonemes, derivations } = await allophones(file, options);
  const attested = new Set(derivations.flatMap((form) => form.attested.split(" ")));
  const wanted = pairs.filter((pair) => pair.every((sound) => attested.has(sound)));
  const holds = ({ allophones }, pair) => pair.every((sound) => allophones.includes(sound));
  return {
    "key's pairs": wanted.length,
    found: wanted.filter((pair) => phonemes.some((phoneme) => holds(phoneme, pair))).length,
    "other phonemes": phonemes.filter((phoneme) => !wanted.some((pair) => holds(phoneme, pair))).length,
  };
}

const line = (name, figures) =>
  [
    name.padEnd(32),
    ...Object.entries(figures).map(([label, value]) => `${label} ${+Number(value).toFixed(3)}`),
  ].join("  ");

const results = [];
for (const name of readdirSync(folder).filter((name) => name.endsWith(".tsv"))) {
  const file = join(folder, name);
  const key = JSON.parse(readFileSync(file.replace(/tsv$/, "gold.json"), "utf8"));
  const score = key.stems ? scoreParadigm : values["find-pairs"] ? scoreDiscovery : scoreAllophones;
  const before = process.cpuUsage();
  const figures = await score(file, key);
  results.push({ ...figures, "CPU s": process.cpuUsage(before).user / 1e6 });
  console.log(line(basename(name, ".tsv"), results.at(-1)));
}
const means = Object.keys(results[0]).map((label) => [label, mean(results.map((result) => result[label]))]);
console.log(line(`mean of ${results.length}`, Object.fromEntries(means)));
