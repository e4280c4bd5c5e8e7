import type { Command } from "commander";
import { addTableOptions, printNotices } from "../input-options.ts";

const EXAMPLES = `
Examples:
  verner predict runs/family                  every gap in the run's own table
  verner predict runs/family wanted.csv       the cells of wanted.csv that hold ?`;

export function register(program: Command) {
  const command = program
    .command("predict")
    .summary("predict the form that a missing cognate should have")
    .argument("<run>", "a run of verner reconstruct")
    .argument("[file]", "a table with the run's languages, and ? for each form that is wanted")
    .option("--json", "print the result as JSON")
    .addHelpText("after", EXAMPLES);
  addTableOptions(command).action(async (run: string, file: string | undefined, { json, ...options }) => {
    const { predict } = await import("../../api/predict.ts");
    const result = await predict(run, file, options);
    printNotices(result.notices);
    console.log(
      json ? JSON.stringify(result) : (await import("../results/predictions.ts")).predictionsText(result),
    );
  });
}
