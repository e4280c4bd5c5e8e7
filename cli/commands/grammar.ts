import { type Command, Option } from "commander";
import type { GrammarOptions, GrammarSource } from "../../api/grammar/learn-grammar.ts";
import { InputError } from "../../src/input-error.ts";
import { addCellOptions, cellOptionsOf } from "../cell-options.ts";
import { forceOption } from "../force-option.ts";
import { printNotices } from "../input-options.ts";
import { addLearningOptions, type LearningFlags, learn, runOptionsOf } from "../learning.ts";
import { repeated, wholeNumber } from "../option-values.ts";

const EXAMPLES = `
Examples:
  verner grammar --pattern AAx --words 4
  verner grammar examples/syllable-triples.txt --test wofefe,wofewo
  verner grammar --curves curves.svg
  verner grammar --pattern ABBA --against ABAB --curves abba.svg`;

type Flags = LearningFlags &
  GrammarOptions & {
    force?: boolean;
    pattern?: string;
    against?: string;
    test?: string[];
    curves?: string;
    trials?: number;
  };

function sourceOf(file: string | undefined, { pattern, against }: Flags): GrammarSource | undefined {
  if (file !== undefined && pattern !== undefined)
    throw new InputError("Give a file of words or a --pattern, not both.");
  if (against !== undefined && pattern === undefined) throw new InputError("--against goes with --pattern.");
  return pattern === undefined ? file : { pattern, against };
}

async function drawCurves(source: GrammarSource | undefined, options: GrammarOptions, flags: Flags) {
  const { learningCurves } = await import("../../api/grammar/learning-curves.ts");
  const { curvesReport } = await import("../results/grammar.ts");
  const { withProgressBar } = await import("../counted-progress.ts");
  const all = {
    ...options,
    ...runOptionsOf(flags),
    trials: flags.trials,
    plot: flags.curves,
    force: flags.force,
  };
  const result = await withProgressBar("searches", (signal, onSearch) =>
    learningCurves(source === undefined ? undefined : [source], { ...all, signal, onSearch }),
  );
  if (!result) return console.error("Interrupted before the curves were done.");
  printNotices(result.notices);
  console.log(flags.json ? JSON.stringify(result) : curvesReport(result.curves).trimEnd());
  console.error(`Wrote ${flags.curves}`);
}

async function run(file: string | undefined, flags: Flags) {
  const source = sourceOf(file, flags);
  const { words, syllables, from, test: tests } = flags;
  const options = { ...cellOptionsOf(flags), words, syllables, from, tests };
  if (flags.curves !== undefined) return drawCurves(source, options, flags);
  if (source === undefined)
    throw new InputError("Give a file of words, a --pattern such as ABB, or --curves FILE.");
  if (flags.trials !== undefined) throw new InputError("--trials goes with --curves.");
  await learn(typeof source === "string" ? source : source.pattern, flags, async (more) => {
    const { learnGrammar } = await import("../../api/grammar/learn-grammar.ts");
    return learnGrammar(source, { ...options, ...more });
  });
}

export function register(program: Command) {
  const command = program
    .command("grammar")
    .summary("learn an artificial grammar, such as ABB, from a few words")
    .description(
      "Find the copying rules and affixes behind a few words. Print the Pareto front of grammar size " +
        "against fit, and the log odds of a consistent against an inconsistent new word.",
    )
    .argument("[file]", "a list of words, or - for standard input")
    .option("--pattern <letters>", "invent the words: AAB, ABA, ABB, AAx, AxA or the like")
    .option("--against <letters>", "the pattern of the inconsistent test words")
    .option(
      "--words <n>",
      "how many are heard (default: a file's all, else 5; in curves, up to 8)",
      wholeNumber(1),
    )
    .option("--test <a,b>", "for a file, a consistent and an inconsistent word; may be repeated", repeated)
    .option("--no-syllables", "rules copy single segments only")
    .addOption(
      new Option(
        "--curves <file>",
        "draw learning curves as SVG; by default, of all five patterns",
      ).conflicts("out"),
    )
    .option("--trials <n>", "samples of words behind each point of a curve (default: 1)", wholeNumber(1))
    .addOption(forceOption())
    .option("--from <name>", "the column of words, in a table that has several")
    .addHelpText("after", EXAMPLES);
  addLearningOptions(addCellOptions(command, { stress: "ignore" }), {
    omit: ["language", "strategy", "beams", "features"],
  }).action(run);
}
