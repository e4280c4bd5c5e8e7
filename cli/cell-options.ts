import { type Command, Option } from "commander";
import type { ProfilePaths } from "../host/word-files.ts";
import type { CellOptions } from "../src/problems/hidden/read-cells.ts";
import { addTableOptions } from "./input-options.ts";

/** The options of the commands that read attested forms alone. */
export const addCellOptions = (command: Command): Command =>
  addTableOptions(
    command
      .option("--profile <file>", "an orthography profile, with the columns Grapheme and IPA")
      .option("--no-fold", "keep lookalikes such as ' and : as typed")
      .option("--sounds <characters>", 'characters that are sounds as typed, such as "?"')
      .addOption(
        new Option(
          "--stress <policy>",
          "whether the rules must account for stress (default: compare)",
        ).choices(["compare", "ignore"]),
      ),
  );

export const cellOptionsOf = ({
  profile,
  fold,
  sounds,
  stress,
  sheet,
  encoding,
}: CellOptions & ProfilePaths): CellOptions & ProfilePaths => ({
  profile,
  fold,
  sounds,
  stress,
  sheet,
  encoding,
});
