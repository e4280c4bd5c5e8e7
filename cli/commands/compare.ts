import type { Command } from "commander";

export function register(program: Command) {
  program
    .command("compare")
    .summary("show where two runs part, and which laws and words differ")
    .argument("<a>", "a run folder, or a trace.jsonl")
    .argument("<b>", "another")
    .option("--all", "list every word that differs")
    .option("--json", "print the result as JSON")
    .addHelpText("after", "\nExample:\n  verner compare runs/tree runs/beam")
    .action(async (a: string, b: string, flags: { all?: boolean; json?: boolean }) => {
      const { compareRuns } = await import("../../api/compare.ts");
      const { comparisonText } = await import("../trace/comparison-text.ts");
      const comparison = await compareRuns(a, b);
      console.log(flags.json ? JSON.stringify(comparison) : comparisonText(comparison, flags.all));
    });
}
