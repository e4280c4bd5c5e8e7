import { execFile } from "node:child_process";
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { beforeAll, expect, test } from "vitest";
import { scriptedServer } from "../agents/model/scripted-server.ts";
import { BIN, scratch, verner } from "./verner.ts";

const ROOT = join(import.meta.dirname, "..", "..");

const WORDS = [
  "mata",
  "tolu",
  "tai",
  "lima",
  "tahi",
  "nifo",
  "manu",
  "futu",
  "sina",
  "lotu",
  "tina",
  "moana",
];
const FILES = {
  "words.tsv": [
    "Proto\tWest\tEast",
    ...WORDS.map((w) => [w, w.replaceAll("t", "k"), w.replaceAll("l", "r")].join("\t")),
  ],
  "table.tsv": ["hunt\thundi", "lant\tlandi", "bot\tboti", "sal\tsali"],
  "profile.tsv": ["Grapheme\tIPA", ...[..."adbefhiklmnorstu"].map((letter) => `${letter}\t${letter}`)],
  "laws.txt": ["t > k", "@stage Late", "f > h"],
  "other.txt": ["t > k", "l > r"],
  "tasks.jsonl": ['{"file": "words.tsv"}'],
  "strings.tsv": ["ab\tcb"],
  "strings.jsonl": ['{"inputs": ["ab"], "outputs": ["cb"]}'],
  "tree.nwk": ["(West,East);"],
  "shifts.txt": ["t > d / [+syl] __"],
  "symbols.csv": [
    "SYMB,syl,voi",
    ...[..."abdefhiklmnorstu"].map((s) => `${s},${"aeiou".includes(s) ? "+" : "-"},+`),
  ],
  "implications.txt": ["+syl:+voi"],
  "tool.mjs": [
    `import { z } from ${JSON.stringify(join(ROOT, "dist/library/index.js"))};`,
    'export default { name: "idle", description: "Does nothing.", schema: z.object({}), run: () => [] };',
  ],
};

/** A value for each option that takes one. A command's own line comes first. */
const VALUES = Object.fromEntries(
  `from=Proto to=West profile=profile.tsv reflex-profile=profile.tsv transcription=americanist sheet=Sheet1
  reflex-transcription=americanist sounds=? stress=ignore encoding=utf-8 start=laws.txt keep=1 leave-out=moana out=out
  max-rules=5 rule-price=1 steps=1 time=60 proposals=50 seed=1 jobs=1 strategy=tree beams=2 samples=1 without=insertion
  features=simple prior=prior.json language=sounds tool=./tool.mjs model=m base-url=SERVER model-key=m=MADE_UP_KEY
  planner=symbolic prompt=short prompt-words=5 tool-rounds=0 temperature=0 reply-tokens=50 token-budget=5000
  model-concurrency=1 model-timeout=30 model-retries=0 folds=2 against=other.txt law=1 node=1 report=report.html
  tree=tree.nwk forms=words.tsv title=Laws examples=2 count=1 laws=1 words=words.tsv min-accuracy=0 run=run pair=t,d
  symbols=symbols.csv implications=implications.txt word=mata agent=symbolic verdict=kept search=k`
    .split(/\s+/)
    .map((pair) => pair.split(/=(.*)/)),
);

/**
 * The first line of a command also gets every option that none of its lines has. Later lines hold the options that
 * exclude others.
 */
const LINES = {
  induce: [
    "words.tsv --to West --steps 1 --model m --planner symbolic",
    "strings.tsv --language replace",
    "words.tsv --to West --steps 1 --model m@SERVER --planner model",
  ],
  evaluate: ["words.tsv"],
  paradigm: ["table.tsv"],
  allophones: ["words.tsv --pair t,l"],
  reconstruct: ["words.tsv --to West,East", "words.tsv --by-meaning --steps 1"],
  predict: ["family"],
  family: ["words.tsv"],
  workbench: ["words.tsv --out page.html"],
  read: ["words.tsv"],
  apply: ["laws.txt words.tsv"],
  check: ["laws.txt words.tsv"],
  explain: ["laws.txt mata --in words.tsv", "laws.txt mata --reflex maka"],
  report: ["laws.txt words.tsv --out report.md --format markdown"],
  export: ["laws.txt --format foma"],
  import: ["shifts.txt --format diasim"],
  trace: [
    "run --law k",
    "run --html page.html --force",
    "run --otlp calls.json",
    "run --node 1",
    "run --calls",
    "run --follow",
    "run --path",
  ],
  compare: ["run run"],
  resume: ["modelled --steps 2 --model m@SERVER"],
  replay: ["run"],
  fork: ["run"],
  tools: ["idle {}"],
  batch: ["tasks.jsonl", "strings.jsonl --language replace"],
  "experiment single": ["laws.txt words.tsv"],
  "experiment cascades": ["laws.txt words.tsv"],
  "experiment reflexes": ["words.tsv"],
  "experiment smp": [""],
  "experiment ling": ["--words hawaiian.tsv --from 1"],
  "generate smp": [""],
  "generate ling": ["--words hawaiian.tsv --from 1"],
  "generate run": ["run"],
  prior: ["laws.txt other.txt --out new.json"],
  grammar: [
    "words.tsv --test mata,tolu",
    "--pattern ABB --against ABA --words 2 --steps 1",
    "--curves curves.svg --trials 1 --steps 0 --force",
  ],
};

/** These need a database, and the tests of the queue run them. A sheet needs a workbook, as in the readers' tests. */
const ELSEWHERE = { commands: ["worker", "fetch"], options: ["queue", "sheet"] };

const program = new Command();
for (const file of readdirSync(join(ROOT, "cli/commands")))
  (await import(join(ROOT, "cli/commands", file))).register(program);
const commands = program.commands
  .flatMap((command) => (command.commands.length > 0 ? command.commands : command))
  .map((command) => ({ name: [command.parent.name(), command.name()].join(" ").trim(), command }))
  .filter(({ name }) => !ELSEWHERE.commands.includes(name));

const prepared = scratch();
beforeAll(async () => {
  cpSync(join(ROOT, "examples/hawaiian.tsv"), join(prepared, "hawaiian.tsv"));
  for (const [name, lines] of Object.entries(FILES))
    writeFileSync(join(prepared, name), `${lines.join("\n")}\n`);
  for (const line of [
    "induce words.tsv --to West --out run",
    "reconstruct words.tsv --from Proto --steps 1 --out family",
    "prior laws.txt other.txt",
  ])
    expect(await verner(line.split(" "), { cwd: prepared })).toMatchObject({ status: 0 });
});

test.each(commands)("$name runs with each of its options", async ({ name, command }) => {
  const { url } = await scriptedServer({});
  const cwd = scratch();
  cpSync(prepared, cwd, { recursive: true });
  const run = async (line: string) => {
    const args = line.replaceAll("SERVER", url).split(" ").filter(Boolean);
    const options = { cwd, env: { ...process.env, MADE_UP_KEY: "made-up" } };
    const fault = await new Promise((resolve) =>
      execFile(process.execPath, [BIN, ...args], options, (error, _, stderr) => resolve(error && stderr)),
    );
    expect(fault, line).toBeNull();
  };
  if (name === "resume") await run("induce words.tsv --to West --steps 1 --model m@SERVER --out modelled");

  const [first, ...others] = LINES[name];
  const named = [first, ...others].join(" ").split(" ");

  const rest = command.options
    .filter((option) => !named.includes(option.long) && !ELSEWHERE.options.includes(option.name()))
    .map((option) => (option.required ? `${option.long} ${VALUES[option.name()]}` : option.long));
  for (const line of [[first, ...rest].join(" "), ...others]) await run(`${name} ${line}`);
});
