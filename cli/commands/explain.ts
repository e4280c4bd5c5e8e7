import type { Command } from "commander";
import type { ExplainOptions } from "../../api/review/explain.ts";
import { InputError } from "../../src/input-error.ts";
import { addInputOptions, printNotices } from "../input-options.ts";
import { wholeNumber } from "../learning.ts";

const EXAMPLES = `
Examples:
  verner explain examples/hawaiian-laws.txt kutu
  verner explain examples/hawaiian-laws.txt louse --in examples/hawaiian.tsv
  verner explain runs/hawaiian mata --law 2`;

export function register(program: Command) {
  const command = program
    .command("explain")
    .summary("derive one word law by law, and say why a law did not apply")
    .argument("<rules>", "a rule file, or a run folder")
    .argument("<word>", "a protoform; with a list, also a reflex or a gloss")
    .option("--law <n>", "say why this law did not apply", wholeNumber(1))
    .option("--in <file>", "a word list in which to look the word up (default: that of the run)")
    .option("--reflex <form>", "what the word should become")
    .option("--enter <name>", "the word enters with this stratum, or at this stage")
    .option("--json", "print the result as JSON")
    .addHelpText("after", EXAMPLES);
  addInputOptions(command).action(
    async (rules: string, word: string, flags: ExplainOptions & { law?: number; json?: boolean }) => {
      const { explain } = await import("../../api/review/explain.ts");
      const { derivationSection } = await import("../../src/reports/sections/derivation.ts");
      const { asText } = await import("../../src/reports/formats/text.ts");
      const { law, json, ...options } = flags;
      const result = await explain(rules, word, options);
      const asked = law && law - 1;
      if (asked !== undefined && asked >= result.rules.length)
        throw new InputError(`There is no law ${flags.law}: ${rules} has ${result.rules.length}.`);
      printNotices(result.notices);
      const blocks = result.words.flatMap((found) => derivationSection(found, result.rules, asked));
      console.log(json ? JSON.stringify(result) : asText(blocks));
    },
  );
}
