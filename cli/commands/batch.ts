import { join } from "node:path";
import type { Command } from "commander";
import type { BatchLine } from "../../host/batch/batch.ts";
import { WORD_LIST } from "../../host/option-names.ts";
import type { WordListOptions } from "../../host/word-files.ts";
import { picked } from "../../src/option-check.ts";
import { addInputOptions } from "../input-options.ts";
import { addLearningOptions, type LearningFlags, runOptionsOf, slugOf } from "../learning.ts";
import { queueOption } from "../queue-option.ts";

const HELP = `
A task is a line of JSON:
  {"id": "haw", "inputs": ["mata", "tolu", "tai"], "outputs": ["maka", "kolu", "kai"]}
  {"id": "mri", "file": "polynesian.tsv", "to": "Maori", "options": {"maxRules": 10}}
  {"id": "nouns", "kind": "paradigm", "file": "nouns.tsv"}

After a crash or Ctrl-C, the same command goes on from where it stopped.
The exit status is 1 if any task failed.

Examples:
  verner batch tasks.jsonl --jobs 4 --json > results.jsonl
  verner batch tasks.jsonl --language replace --max-rules 5
  verner batch tasks.jsonl --queue postgres://verner@db.example.org/verner`;

/** The same tasks and options get the same folder, which is how a batch is taken up again. */
const folderFor = (file: string) => (digest: string) =>
  join("runs", `batch-${slugOf(file)}-${digest.slice(0, 10)}`);

async function run(file: string, flags: LearningFlags & WordListOptions & { queue?: string }) {
  const [{ batch }, { batchProgress }, { interruptible }, { outcomeText }] = await Promise.all([
    import("../../host/batch/batch.ts"),
    import("../batch-progress.ts"),
    import("../interruption.ts"),
    import("../outcome-text.ts"),
  ]);
  const { language, queue, tool: tools } = flags;
  const reading = picked(flags, WORD_LIST);
  const { clear, stop, ...reports } = batchProgress();
  const options = {
    out: folderFor(file),
    ...runOptionsOf(flags),
    tools,
    language,
    reading,
    queue,
    ...reports,
  };
  const print = (line: BatchLine) => console.log(flags.json ? JSON.stringify(line) : outcomeText(line));
  // A reader such as `head` may leave early, and then the batch stops as it does on Ctrl-C.
  const unread = new AbortController();
  process.stdout.on("error", () => unread.abort());
  let ending: ReturnType<typeof stop>;
  try {
    await interruptible(async (interrupted) => {
      const signal = AbortSignal.any([interrupted, unread.signal]);
      for await (const line of batch(file, { ...options, signal })) {
        clear();
        print(line);
      }
    });
  } finally {
    ending = stop();
  }
  const { text, folder, total, done, failed } = ending!;
  console.error(`${text}. Saved in ${folder}`);
  if (done + failed < total)
    console.error(`${queue ? "The workers carry on. " : ""}Run the same command again for the rest.`);
  if (done < total || unread.signal.aborted) process.exitCode ??= 1;
}

export function register(program: Command) {
  const command = program
    .command("batch")
    .summary("run many tasks, on threads or on other machines")
    .argument("<tasks>", "a JSON Lines file, with a task on each line")
    .option("--out <dir>", "the batch folder (default: one under runs/, named for the tasks and options)")
    .option("--json", "print a line of JSON for each task")
    .addOption(queueOption());
  addInputOptions(command);
  addLearningOptions(command, { omit: ["out", "json"] })
    .addHelpText("after", HELP)
    .action(run);
}
