import { nameOf, readText } from "../../host/files.ts";
import { RUN } from "../../host/option-names.ts";
import { type RunOptions, runSearch } from "../../host/run.ts";
import { InputError } from "../../src/input-error.ts";
import { checkOptions } from "../../src/option-check.ts";
import { examplesOf } from "../../src/problems/replace/examples.ts";
import type { ReplaceFindings } from "../../src/problems/replace/task.ts";

type Strings = { readonly inputs: readonly string[]; readonly outputs: readonly string[] };

/** Raw strings may hold any character, so only a tab divides their columns. */
async function readStrings(path: string, encoding?: string): Promise<Strings> {
  const rows = (await readText(path, encoding)).split("\n").flatMap((line, at) => {
    const cells = line.split("\t");
    if (line === "" || (at === 0 && /^(protoform|input)s?$/i.test(cells[0]!))) return [];
    if (cells.length !== 2)
      throw new InputError(`${nameOf(path)}, line ${at + 1}: expected an input, a tab and an output.`);
    return [cells];
  });
  return { inputs: rows.map(([input]) => input!), outputs: rows.map(([, output]) => output!) };
}

/** Finds `replace(from, to)` programs that turn raw strings into others. `source` may be the path of a TSV file. */
export async function inducePrograms(
  source: string | Strings,
  options: RunOptions & { encoding?: string } = {},
) {
  checkOptions(options, [...RUN, "encoding"]);
  const strings = typeof source === "string" ? await readStrings(source, options.encoding) : source;
  return runSearch<ReplaceFindings>({ kind: "replace", data: examplesOf(strings) }, options);
}
