import type { Command } from "commander";
import type { Suite } from "../../api/experiments/suites.ts";
import { addInputOptions, addTableOptions, printNotices } from "../input-options.ts";
import { interruptible } from "../interruption.ts";
import {
  addLearningOptions,
  type LearningFlags,
  newFolder,
  ownFlags,
  runOptionsOf,
  wholeNumber,
} from "../learning.ts";
import { numberThat } from "../option-values.ts";
import { ALGORITHMS, addSyntheticOptions } from "../synthetic-options.ts";

const HELP = `
The defaults here are the paper's: --rule-price 0, and no more rules than made the reflexes.
Beam search draws 20 samples for a single law, and otherwise keeps 20 beams with one sample each.

Examples:
  verner experiment single examples/hawaiian-laws.txt examples/hawaiian.tsv
  verner experiment cascades laws.txt words.tsv --strategy beam --model one --model two --models-only --each
  verner experiment smp --count 100 --json`;

const price = numberThat("a number, 0 or more", (value) => value >= 0);

async function run(suite: Suite, flags: LearningFlags) {
  const [{ experiment }, { batchProgress }, { experimentReport }] = await Promise.all([
    import("../../api/experiments/experiment.ts"),
    import("../batch-progress.ts"),
    import("../results/experiment.ts"),
  ]);
  const { onProgress, stop } = batchProgress();
  const out = flags.out ?? newFolder(`experiment-${suite.name}`);
  const options = { ...ownFlags(flags), ...runOptionsOf(flags), tools: flags.tool, out, onProgress };
  const result = await interruptible(async (signal) => {
    try {
      return await experiment(suite, { ...options, signal });
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      const ending = stop();
      const advice = ending && ending.done < ending.total ? `. To go on, run it again with --out ${out}` : "";
      if (ending) console.error(`${ending.text}. Saved in ${out}${advice}`);
    }
  });
  if (!result) return;
  const ofSearches = result.rows.flatMap(({ tasks }) => tasks.flatMap(({ notices }) => notices));
  printNotices([...new Set([...result.notices, ...ofSearches])]);
  console.log(flags.json ? JSON.stringify(result) : experimentReport(result));
}

export function register(program: Command) {
  const command = program
    .command("experiment")
    .summary("run a suite of Naik et al. 2024, and print reward@m and pass rate")
    .addHelpText("afterAll", HELP);
  const suite = (name: Suite["name"], description: string) => command.command(name).description(description);
  const knownLaws = (name: "single" | "cascades", description: string) =>
    addTableOptions(suite(name, description).option("--from <name>", "the column or language of the forms"))
      .argument("<rules>", "a rule file")
      .argument("<lists...>", "word lists, or lists of protoforms")
      .action((rules, lists, flags) => run({ name, rules, lists }, flags));

  knownLaws("single", "find each law of a rule file from words that it alone has changed");
  knownLaws("cascades", "find a few laws, sampled from a rule file, from words that they have changed")
    .option("--count <n>", "the number of tasks (default: 10)", wholeNumber(1))
    .option("--laws <n>", "the laws in each (default: 5)", wholeNumber(1));
  addInputOptions(suite("reflexes", "find the whole cascade of each word list"))
    .argument("<lists...>", "word lists")
    .action((lists, flags) => run({ name: "reflexes", lists }, flags));
  for (const [name, description] of ALGORITHMS)
    addSyntheticOptions(suite(name, description), 50).action((flags) => run({ name }, flags));

  for (const each of command.commands) {
    each
      .option("--each", "a row for each agent alone, as well as for all together")
      .option("--out <dir>", "the folder of the runs (default: a new folder under runs/)")
      .option("--rule-price <x>", "scales the price of a rule (default: 0, the bare reward)", price);
    addLearningOptions(each, { omit: ["language", "out", "rule-price"] });
  }
}
