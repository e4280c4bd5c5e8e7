import { type Command, Option } from "commander";
import { CELLS } from "../host/option-names.ts";
import type { ProfilePaths } from "../host/word-files.ts";
import { picked } from "../src/option-check.ts";
import type { CellOptions } from "../src/problems/hidden/read-cells.ts";
import { addTableOptions, transcriptionOption } from "./input-options.ts";

/** The options of the commands that read attested forms alone. */
export const addCellOptions = (command: Command, { stress = "compare" } = {}): Command =>
  addTableOptions(
    command
      .option("--profile <file>", "an orthography profile, with the columns Grapheme and IPA")
      .addOption(
        transcriptionOption("--transcription <name>", "the tradition in which the forms are written"),
      )
      .option("--no-fold", "keep lookalikes such as ' and : as typed")
      .option("--sounds <characters>", 'characters that are sounds as typed, such as "?"')
      .addOption(
        new Option(
          "--stress <policy>",
          `whether the rules must account for stress (default: ${stress})`,
        ).choices(["compare", "ignore"]),
      ),
  );

export const cellOptionsOf = (flags: CellOptions & ProfilePaths): CellOptions & ProfilePaths =>
  picked(flags, CELLS);
