import { type Command, InvalidArgumentError } from "commander";
import type { ReconstructOptions } from "../../api/reconstruct.ts";
import { addCellOptions } from "../cell-options.ts";
import { forceOption } from "../force-option.ts";
import { affixesOption } from "../input-options.ts";
import type { LearningFlags } from "../learning.ts";
import { addLearningOptions, branchStatus, learn, ownFlags } from "../learning.ts";
import { repeated } from "../option-values.ts";
import { queueOption } from "../queue-option.ts";

const EXAMPLES = `
The run folder gets tree.nwk, innovations.nex, cldf/, wordlist.tsv for LingPy and EDICTOR, and a run under daughters/
for each language.
Limits such as --max-rules, and models and tools, apply to each branch.

Examples:
  verner reconstruct examples/daughters.csv --out runs/family --report family.html
  verner reconstruct examples/polynesian.csv --from Proto-Polynesian
  verner reconstruct examples/daughters.csv --pin v=Tongan:v,Hawaiian:w
  verner reconstruct swadesh.tsv --by-meaning --tree known.nwk`;

type Flags = LearningFlags &
  Pick<ReconstructOptions, "queue" | "report" | "from" | "tree" | "byMeaning" | "start" | "keep"> & {
    to?: string;
    pin?: string[];
  };

/** `Tongan+Niuean=laws.txt` */
function branchLaws(text: string, earlier: Record<string, string> = {}) {
  const [, branch, path] = /^([^=]+)=(.+)$/su.exec(text) ?? [];
  if (!branch || !path)
    throw new InvalidArgumentError("It must be like Tongan=laws.txt, or Tongan+Niuean=laws.txt.");
  if (Object.hasOwn(earlier, branch))
    throw new InvalidArgumentError(`${branch} has laws already. Put them in one file.`);
  return { ...earlier, [branch]: path };
}

async function run(file: string, flags: Flags) {
  const { to, pin, ...own } = ownFlags(flags);
  const daughters = to?.split(",").map((name) => name.trim());
  const { failed } = await learn(file, flags, async (options, status) => {
    const { reconstruct } = await import("../../api/reconstruct.ts");
    return reconstruct(file, {
      ...own,
      ...(options as ReconstructOptions),
      daughters,
      pins: pin,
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
    .option(
      "--pin <sound=reflexes>",
      "the proto-sound of a correspondence, like r=Tongan:∅,Samoan:l; may be repeated",
      repeated,
    )
    .option(
      "--start <branch=rules>",
      "laws that a branch starts from, like Tongan+Niuean=laws.txt; may be repeated",
      branchLaws,
    )
    .option("--keep <branch=rules>", "the same, for laws that stay as they are", branchLaws)
    .option("--by-meaning", "a row holds words of one meaning, which are divided into cognate sets")
    .addOption(affixesOption())
    .option("--report <file>", "also write the whole result as .html, .md or .tex")
    .addOption(forceOption())
    .addOption(queueOption("search the branches through this Postgres database"))
    .addHelpText("after", EXAMPLES);
  addLearningOptions(addCellOptions(command, { stress: "compare where it is marked evenly" }), {
    omit: ["language", "strategy", "beams"],
  }).action(run);
}
