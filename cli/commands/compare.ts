import type { Command } from "commander";

const EXAMPLES = `
Of two reconstructions or two trees, it says which explains the words better, whether that could be luck, and why.

Examples:
  verner compare runs/tree runs/beam
  verner compare mine.nwk yours.nwk --words examples/daughters.csv`;

const LINES = 10;

async function run(
  a: string,
  b: string,
  { all, json, words }: { all?: boolean; json?: boolean; words?: string },
) {
  const { compareReconstructions, compareTrees, isReconstruction } = await import(
    "../../api/compare-families.ts"
  );
  if (words === undefined && !isReconstruction(a) && !isReconstruction(b)) {
    const { compareRuns } = await import("../../api/compare.ts");
    const { comparisonText } = await import("../trace/comparison-text.ts");
    const comparison = await compareRuns(a, b);
    return console.log(json ? JSON.stringify(comparison) : comparisonText(comparison, all));
  }
  const { asText } = await import("../../src/reports/formats/text.ts");
  const { rivalrySummary } = await import("../../src/reports/rivalry-report.ts");
  const rivalry = await (words === undefined ? compareReconstructions(a, b) : compareTrees(words, a, b));
  console.log(json ? JSON.stringify(rivalry) : asText(rivalrySummary(rivalry, all ? Infinity : LINES)));
}

export function register(program: Command) {
  program
    .command("compare")
    .summary("show how two runs differ, or weigh two reconstructions or trees")
    .argument("<a>", "a run folder, a trace.jsonl, or with --words a tree")
    .argument("<b>", "another")
    .option("--words <file>", "the table of related languages on which two trees are weighed")
    .option("--all", "list every word that differs")
    .option("--json", "print the result as JSON")
    .addHelpText("after", EXAMPLES)
    .action(run);
}
