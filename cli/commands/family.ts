import { join } from "node:path";
import type { Command } from "commander";
import type { FamilyOptions, FamilyResult } from "../../api/review/family.ts";
import { forceOption } from "../force-option.ts";
import { addInputOptions, printNotices } from "../input-options.ts";
import { interruptible } from "../interruption.ts";
import { addLearningOptions, type LearningFlags, ownFlags, runOptionsOf, slugOf } from "../learning.ts";
import { queueOption } from "../queue-option.ts";

const EXAMPLES = `
--to takes several daughters, with commas between them. The same command again continues a stopped run.

Examples:
  verner family examples/polynesian.csv
  verner family cldf/ --from Polynesian --to Hawaiian,Maori --report family.html`;

type Flags = LearningFlags & Pick<FamilyOptions, "queue" | "report"> & { to?: string };

/** What holds of every daughter is said once. */
function noticesOf({ daughters }: FamilyResult): string[] {
  const isCommon = (notice: string) => daughters.every(({ notices }) => notices.includes(notice));
  const named = daughters.flatMap(({ name, notices }) =>
    notices.map((notice) => (isCommon(notice) ? notice : `${name}: ${notice}`)),
  );
  return [...new Set(named)];
}

async function run(file: string, flags: Flags) {
  const { family } = await import("../../api/review/family.ts");
  const { familyReportOf } = await import("../../src/reports/family-report.ts");
  const { asText } = await import("../../src/reports/formats/text.ts");
  const { onProgress, onNotice, stop } = (await import("../batch-progress.ts")).batchProgress();
  const { to, ...given } = ownFlags(flags);
  const {
    out = (digest: string) => join("runs", `family-${slugOf(file)}-${digest.slice(0, 10)}`),
    jobs,
    ...search
  } = runOptionsOf(flags);
  const options = {
    ...given,
    daughters: to?.split(",").map((name) => name.trim()),
    out,
    jobs,
    onProgress,
    onNotice,
  };
  const result = await interruptible((signal) =>
    family(file, { ...options, search: search as FamilyOptions["search"], signal }),
  ).finally(stop);

  printNotices(noticesOf(result));
  console.log(flags.json ? JSON.stringify(result) : asText(familyReportOf(result).blocks));
  if (!flags.json)
    for (const { name, run } of result.daughters) if (run) console.error(`${name} is saved in ${run}`);
  for (const { name, error } of result.failed) console.error(`verner: ${name} failed: ${error}`);
  if (process.exitCode) console.error("Interrupted. This is the best so far; the same command continues it.");
  else if (result.failed.length > 0) process.exitCode = 1;
}

export function register(program: Command) {
  const command = program
    .command("family")
    .summary("induce the laws of every daughter in a file, and list those that they share")
    .argument("<file>", "a table with a column for each language, a LingPy list or a CLDF dataset")
    .option("--report <file>", "also write the result as .html, .md or .tex")
    .addOption(forceOption())
    .addOption(queueOption())
    .addHelpText("after", EXAMPLES);
  addLearningOptions(addInputOptions(command), { omit: ["language"] }).action(run);
}
