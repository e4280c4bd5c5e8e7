import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import type { EtymologiesOptions } from "../../api/etymologies/etymologies.ts";
import { DAUGHTERS_OF_RUN } from "../../host/rule-files.ts";
import { InputError } from "../../src/input-error.ts";
import { withProgressBar } from "../counted-progress.ts";
import { forceOption } from "../force-option.ts";
import { addTableOptions, printNotices } from "../input-options.ts";
import { numberThat } from "../option-values.ts";

const EXAMPLES = `
Examples:
  verner etymologies runs/hawaiian protoforms.tsv dictionary.tsv --table matches.tsv
  verner etymologies laws.txt protoforms.tsv dictionary.tsv --pairs known.tsv
  verner etymologies runs/family tongan.tsv Maori=words.csv --table sets.tsv`;

type Options = EtymologiesOptions & { readonly json?: boolean };

async function forProtoforms(rules: string, files: readonly string[], { json, ...options }: Options) {
  if (files.length !== 2)
    throw new InputError(
      "Give the laws, a list of protoforms and a dictionary. Only a run of reconstruct takes dictionaries alone.",
    );
  const { etymologies } = await import("../../api/etymologies/etymologies.ts");
  const { etymologiesText } = await import("../results/etymologies.ts");
  const result = await withProgressBar("steps", (signal, onProgress) =>
    etymologies(rules, files[0]!, files[1]!, { ...options, signal, onProgress }),
  );
  if (!result) return;
  printNotices(result.notices);
  console.log(json ? JSON.stringify(result) : etymologiesText(result));
}

async function forFamily(
  run: string,
  files: readonly string[],
  { json, from, to, pairs, ...options }: Options,
) {
  if (from ?? to ?? pairs)
    throw new InputError(
      `--from, --to and --pairs are for one daughter's laws, such as ${join(run, DAUGHTERS_OF_RUN, "NAME")}.`,
    );
  const dictionaries = files.map((file) => {
    const [, language, words] = (!existsSync(file) && /^([^=]+)=(.+)$/su.exec(file)) || [];
    return language && words ? { language, words } : file;
  });
  const { cognateSets } = await import("../../api/etymologies/cognate-sets.ts");
  const { cognateSetsText } = await import("../results/etymologies.ts");
  const result = await withProgressBar("steps", (signal, onProgress) =>
    cognateSets(run, dictionaries, { ...options, signal, onProgress }),
  );
  if (!result) return;
  printNotices(result.notices);
  console.log(json ? JSON.stringify(result) : cognateSetsText(result));
}

export function register(program: Command) {
  const command = program
    .command("etymologies")
    .summary("find reflexes, or new cognate sets, among the words of dictionaries")
    .argument("<rules>", "a rule file, or a run folder")
    .argument(
      "<files...>",
      "the protoforms and a dictionary; for a run of reconstruct, dictionaries as FILE or NAME=FILE",
    )
    .option("--from <name>", "the column or language of the protoforms, if it is not headed protoform")
    .option("--to <name>", "the column or language of the dictionary's words, if it is not headed form")
    .option("--profile <file>", "an orthography profile for the dictionary, if it is not the ancestor's")
    .option(
      "--pairs <file>",
      "known etymologies, which show sporadic changes and affixes (default: those of the run)",
    )
    .option(
      "--confidence <p>",
      "the least confidence of a match (default: 0.5)",
      numberThat("from 0.01 to 0.99", (value) => value >= 0.01 && value <= 0.99),
    )
    .option(
      "--table <file>",
      "write the known words and the new ones as .tsv or .csv, for induce or reconstruct",
    )
    .addOption(forceOption())
    .option("--json", "print the result as JSON")
    .addHelpText("after", EXAMPLES);
  addTableOptions(command).action((rules: string, files: string[], options: Options) =>
    (existsSync(join(rules, DAUGHTERS_OF_RUN)) ? forFamily : forProtoforms)(rules, files, options),
  );
}
