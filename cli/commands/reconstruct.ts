import type { Command } from "commander";
import type { ReconstructOptions } from "../../api/reconstruct.ts";
import { addCellOptions } from "../cell-options.ts";
import { forceOption } from "../force-option.ts";
import type { LearningFlags } from "../learning.ts";
import { addLearningOptions, branchStatus, learn, ownFlags } from "../learning.ts";
import { queueOption } from "../queue-option.ts";

const EXAMPLES = `
The run folder gets tree.nwk, wordlist.tsv for LingPy and EDICTOR, and a run under daughters/ for each language.
Limits such as --max-rules, and models and tools, apply to each branch.

Examples:
  verner reconstruct examples/daughters.csv --out runs/family --report family.html
  verner reconstruct examples/polynesian.csv --from Proto-Polynesian
  verner reconstruct swadesh.tsv --by-meaning --tree known.nwk`;

type Flags = LearningFlags &
  Pick<ReconstructOptions, "queue" | "report" | "from" | "tree" | "byMeaning"> & { to?: string };

async function run(file: string, flags: Flags) {
  const { to, ...own } = ownFlags(flags);
  const daughters = to?.split(",").map((name) => name.trim());
  const { failed } = await learn(file, flags, async (options, status) => {
    const { reconstruct } = await import("../../api/reconstruct.ts");
    return reconstruct(file, {
      ...own,
      ...(options as ReconstructOptions),
      daughters,
      onBranch: branchStatus(status),
    });
  });
  if (failed.length > 0) process.exitCode ??= 1;
}

export function register(program: Command) {
  const command = program
    .command("reconstruct")
    .summary("find protoforms, laws and a family tree from the daughters alone")
    .argument("<file>", "a table with a column for each language, a LingPy list or a CLDF dataset")
    .option("--from <name>", "the column with the protoforms that you have so far")
    .option("--to <names>", "the daughters, with commas between them (default: all)")
    .option(
      "--tree <file>",
      "a tree in Newick or NEXUS, of all the daughters or of some, which the result keeps",
    )
    .option("--by-meaning", "a row holds words of one meaning, which are divided into cognate sets")
    .option("--report <file>", "also write the whole result as .html, .md or .tex")
    .addOption(forceOption())
    .addOption(queueOption("search the branches through this Postgres database"))
    .addHelpText("after", EXAMPLES);
  addLearningOptions(addCellOptions(command), { omit: ["language", "strategy", "beams"] }).action(run);
}
