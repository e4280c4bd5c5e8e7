// What rules cost: compiling and trying them, and `verner apply` from one word to a million.
// Run with `node bench/rules.mjs` after a build. Times are of the CPU.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import fc from "fast-check";

const outfile = "dist/bench/rules.js";
await build({
  stdin: {
    contents: `export * from "./src/phonology/inventory.ts";
      export * from "./src/rules/engine.ts";
      export * from "./src/rules/parse.ts";
      export * from "./test/rules/reference.ts";`,
    resolveDir: ".",
  },
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
});
const { Inventory, compileRule, parseRule, applyPlainly } = await import(`../${outfile}`);

const [consonants, vowels] = [[..."ptkbdmnslrjwfvzh"], [..."aeiou"]];
const segments = [...consonants, ...vowels];
const sample = (arbitrary, numRuns) => fc.sample(fc.noBias(arbitrary), { seed: 1, numRuns });
const syllable = fc.tuple(fc.constantFrom(...consonants), fc.constantFrom(...vowels));
const word = fc.array(syllable, { minLength: 2, maxLength: 4 }).map((syllables) => syllables.flat());
const side = fc.constantFrom("", "", "V", "C", "#", "[-son]", "[+high]", "{p, t, k}", "V C*", ...vowels);
const law = fc
  .tuple(fc.constantFrom(...segments, "V", "[-son]"), fc.constantFrom(...segments, "∅"), side, side)
  .map(([from, to, left, right]) => `${from} > ${to} / ${left} _ ${right.replace("V C*", "C* V")}`);

function secondsOf(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

const [rules, words] = [sample(law, 50_000).map(parseRule), sample(word, 300)];
const inventory = new Inventory();
const coded = words.map((segments) => inventory.encode(segments));
const engine = secondsOf(() => {
  for (const rule of rules) {
    const compiled = compileRule(rule, inventory);
    for (const form of coded) compiled.apply(form);
  }
});
const FEW = 100;
const plain = secondsOf(() => {
  for (const rule of rules.slice(0, FEW)) for (const form of words) applyPlainly(rule, form);
});
const ratio = Math.round(plain / FEW / (engine / rules.length));
console.log(
  `${rules.length} laws on ${words.length} words: ${engine.toFixed(2)} s, ${ratio} times the reference's speed`,
);

const folder = mkdtempSync(join(tmpdir(), "verner-bench-"));
const saved = (name, lines) => {
  writeFileSync(join(folder, name), `${lines.join("\n")}\n`);
  return join(folder, name);
};
const usage = saved("usage.cjs", [
  'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));',
]);

function run(label, args, times) {
  const runs = Array.from({ length: times }, () => {
    const { status, stderr } = spawnSync(process.execPath, ["--require", usage, ...args], {
      stdio: ["ignore", "ignore", "pipe"],
      encoding: "utf8",
    });
    if (status !== 0) throw new Error(stderr);
    return JSON.parse(stderr.trim().split("\n").at(-1));
  });
  const seconds = Math.min(...runs.map((used) => used.userCPUTime + used.systemCPUTime)) / 1e6;
  console.log(`${label}: ${seconds.toFixed(2)} s, ${Math.round(runs[0].maxRSS / 1024)} MB`);
}

run("Node alone", [saved("empty.mjs", [])], 5);
const laws = saved("laws.txt", sample(law, 40));
const morphs = sample(word, 1000).map((segments) => segments.slice(0, 4).join(""));
for (const count of [1, 100_000, 1_000_000]) {
  const forms = Array.from({ length: count }, (_, at) => morphs[at % 1000] + morphs[Math.floor(at / 1000)]);
  run(
    `apply, 40 laws, ${count} words`,
    ["dist/cli/verner.js", "apply", laws, saved("forms.txt", forms)],
    count > 1 ? 1 : 5,
  );
}
rmSync(folder, { recursive: true });
