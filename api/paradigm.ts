import { CELLS, RUN } from "../host/option-names.ts";
import { type RunOptions, runSearch } from "../host/run.ts";
import { openWords, type ProfilePaths, withProfiles } from "../host/word-files.ts";
import { withProjectOptions } from "../src/formats/word-list.ts";
import type { Json } from "../src/json.ts";
import { checkOptions } from "../src/option-check.ts";
import type { ParadigmFindings } from "../src/problems/paradigm/findings.ts";
import { type ParadigmOptions, readParadigm } from "../src/problems/paradigm/read.ts";

/** Finds stems, affixes and ordered rules for the table of inflections in a file. */
export async function paradigm(path: string, options: ParadigmOptions & ProfilePaths & RunOptions = {}) {
  checkOptions(options, [...RUN, ...CELLS, "header"]);
  const source = await openWords(path);
  const { paradigm: data, notices } = await readParadigm(
    source,
    await withProjectOptions(source, await withProfiles(options)),
  );
  return runSearch<ParadigmFindings>(
    { kind: "paradigm", data: data as unknown as Json },
    { ...options, notices },
  );
}
