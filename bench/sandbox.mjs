// What the sandbox costs: its start, and each kind of program. Run with `node bench/sandbox.mjs`.
import { build } from "esbuild";

const outfile = "dist/bench/sandbox.js";
await build({
  stdin: {
    contents: `export * from "./tools/sandbox/programs.ts";
      export * from "./src/rules/basic-action.ts";
      export * from "./src/rules/parse.ts";`,
    resolveDir: ".",
  },
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
});
const { rulesOfPrograms, basicActionSource, parseRule } = await import(`../${outfile}`);

const consonants = [..."ptkbdmnslrjwfvzh"];
const segments = [...consonants, ..."aeiou"];
const sources = consonants.flatMap((from) =>
  consonants.flatMap((to) =>
    segments.map((next) => basicActionSource(parseRule(`${from} > ${to} / V _ {${next}, #}`))),
  ),
);
const BATCH = 25;

async function measure(label, codes) {
  const [started, cpu] = [performance.now(), process.cpuUsage()];
  for (let i = 0; i < codes.length; i += BATCH) {
    const programs = codes
      .slice(i, i + BATCH)
      .map((code) => ({ code, alphabet: () => ({ segments, wanted: [] }) }));
    const failed = (await rulesOfPrograms(programs)).find((answer) => answer.error);
    if (failed) throw new Error(failed.error);
  }
  const { user, system } = process.cpuUsage(cpu);
  const each = (ms) => Number((ms / codes.length).toPrecision(2));
  return {
    label,
    programs: codes.length,
    "ms each": each(performance.now() - started),
    "CPU ms each": each((user + system) / 1000),
  };
}

console.table([
  await measure("start and first program", sources.slice(0, 1)),
  await measure("declarations, cold", sources.slice(1, 1001)),
  await measure("declarations, warm", sources.slice(1001)),
  await measure("declarations seen before", sources),
  await measure(
    "with plain functions",
    sources.slice(0, 200).map((code) => code.replace("isVowel", "(x) => isVowel(x)")),
  ),
]);
