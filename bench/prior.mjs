// Cross-validates the learned prior over a folder of paradigm problems, laid out as for bench/paradigms.mjs.
// Build, then run `node bench/prior.mjs FOLDER [--folds 5] [--runs DIR]`. Runs kept in DIR are not done again.
import { existsSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { learnPrior, paradigm } from "../dist/library/index.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { folds: { type: "string", default: "5" }, runs: { type: "string" } },
});
const [folder] = positionals;
if (!folder) throw new Error("Name a folder of problems.");
const folds = Number(values.folds);
const runs = values.runs ?? mkdtempSync(join(tmpdir(), "verner-prior-"));

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const mean = (numbers) => numbers.reduce((sum, number) => sum + Number(number), 0) / numbers.length;
const problems = readdirSync(folder)
  .filter((name) => name.endsWith(".tsv"))
  .sort()
  .map((name, at) => ({ name: basename(name, ".tsv"), fold: at % folds }));

/** The key scores the stems. No prior ever sees it. */
async function solve(name, arm, prior) {
  const out = join(runs, arm, name);
  const saved = join(out, "result.json");
  const { stems, rules, steps } = existsSync(saved)
    ? readJson(saved)
    : await paradigm(join(folder, `${name}.tsv`), { out, grammar: { prior } });
  const key = readJson(join(folder, `${name}.gold.json`));
  const accuracy = mean(stems.map((stem, row) => key.stems[row].includes(stem)));
  return { accuracy, coverage: mean(stems.map(Boolean)), solved: accuracy === 1, rules: rules.length, steps };
}

for (const problem of problems) problem.without = await solve(problem.name, "without");
for (let fold = 0; fold < folds; fold++) {
  const others = problems.filter((problem) => problem.fold !== fold);
  const { prior } = await learnPrior(others.map(({ name }) => join(runs, "without", name)));
  for (const problem of problems.filter((each) => each.fold === fold))
    problem.with = await solve(problem.name, `fold-${fold + 1}-of-${folds}`, prior);
}

function line(name, some) {
  const figures = Object.keys(some[0].without).map((label) => {
    const means = ["without", "with"].map((arm) => +mean(some.map((each) => each[arm][label])).toFixed(3));
    return `${label} ${means.join(" > ")}`;
  });
  return [name.padEnd(32), ...figures].join("  ");
}

for (const problem of problems) console.log(line(problem.name, [problem]));
console.log(line(`mean of ${problems.length}`, problems));
const changes = problems.map((problem) => problem.with.accuracy - problem.without.accuracy);
const error = Math.sqrt(mean(changes.map((change) => (change - mean(changes)) ** 2)) / (changes.length - 1));
const [better, worse] = [1, -1].map((sign) => changes.filter((change) => Math.sign(change) === sign).length);
console.log(`accuracy ${mean(changes).toFixed(3)} ± ${error.toFixed(3)}: ${better} better, ${worse} worse`);
