import type { Command } from "commander";
import type { RunResult } from "../../host/run.ts";
import { InputError } from "../../src/input-error.ts";
import { addInductionOptions, type InductionFlags } from "../induction-options.ts";
import { addLearningOptions, learn, ownFlags } from "../learning.ts";

const EXAMPLES = `
Examples:
  verner induce examples/hawaiian.tsv
  verner induce examples/polynesian.csv --to Samoan --out runs/samoan
  verner induce words.xlsx --start my-laws.txt --keep 1-3 --leave-out tapu
  verner induce words.tsv --model llama3.2 --base-url http://localhost:11434/v1`;

export function register(program: Command) {
  const command = program
    .command("induce")
    .summary("find the ordered sound laws that turn protoforms into their reflexes")
    .argument("<file>", "a word list: TSV, CSV, xlsx, a > b lines, LingPy or CLDF; or - for standard input")
    .addHelpText("after", EXAMPLES);
  addLearningOptions(addInductionOptions(command)).action(async (file: string, flags: InductionFlags) => {
    const { language, start, keep, leaveOut, from, to, encoding } = flags;
    if (language === "replace" && (start ?? keep ?? leaveOut ?? from ?? to))
      throw new InputError(
        "--start, --keep, --leave-out, --from and --to are for sound laws, not --language replace.",
      );
    await learn<RunResult>(file, flags, async (options) =>
      language === "replace"
        ? (await import("../../api/induction/induce-programs.ts")).inducePrograms(file, {
            ...options,
            encoding,
          })
        : (await import("../../api/induction/induce.ts")).induce(file, { ...ownFlags(flags), ...options }),
    );
  });
}
