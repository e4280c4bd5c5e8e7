import { type Command, Option } from "commander";
import { TRANSCRIPTIONS } from "../src/formats/transcriptions.ts";

export const transcriptionOption = (flags: string, description: string) =>
  new Option(flags, description).choices(Object.keys(TRANSCRIPTIONS));

/** The options that say where a table is in its file. */
export const addTableOptions = (command: Command): Command =>
  command
    .option("--sheet <name>", "the sheet, of a workbook that has several")
    .option("--encoding <name>", "the encoding of text that is not UTF-8, such as windows-1252");

export const affixesOption = () =>
  new Option("--affixes <file>", "the daughters' affixes, written as na-, -ka or -us > -o");

/** The options of every command that reads a word list. Parsed, they are `readWordList`'s options. */
export const addInputOptions = (command: Command): Command =>
  addTableOptions(
    command
      .option("--from <name>", "the ancestor: a column's heading or number, or a language")
      .option("--to <name>", "the daughter")
      .option("--profile <file>", "an orthography profile, with the columns Grapheme and IPA")
      .option("--reflex-profile <file>", "a profile for the reflexes alone")
      .addOption(
        transcriptionOption("--transcription <name>", "the tradition in which the forms are written"),
      )
      .addOption(transcriptionOption("--reflex-transcription <name>", "the same, for the reflexes alone"))
      .addOption(affixesOption())
      .option("--no-fold", "keep lookalikes such as ' and : as typed")
      .option("--sounds <characters>", 'characters that are sounds as typed, such as "?"')
      .addOption(
        new Option("--stress <policy>", "by default, compared only where it is marked evenly").choices([
          "compare",
          "ignore",
        ]),
      ),
  );

/** Tells the user what reading changed or skipped. */
export function printNotices(notices: readonly string[]): void {
  for (const notice of notices) console.error(`Notice: ${notice}`);
}
