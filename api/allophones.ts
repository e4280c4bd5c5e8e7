import { CELLS, RUN } from "../host/option-names.ts";
import { type RunOptions, runSearch } from "../host/run.ts";
import { openWords, type ProfilePaths, withProfiles } from "../host/word-files.ts";
import type { Json } from "../src/json.ts";
import { checkOptions } from "../src/option-check.ts";
import { type AllophoneOptions, readAllophones } from "../src/problems/allophones/read.ts";
import type { AllophoneFindings } from "../src/problems/allophones/task.ts";

/** Finds which allophones are underlying in the forms of a file, and the rules that give the others. */
export async function allophones(path: string, options: AllophoneOptions & ProfilePaths & RunOptions = {}) {
  checkOptions(options, [...RUN, ...CELLS, "pairs", "from"]);
  const { data, notices } = await readAllophones(await openWords(path), await withProfiles(options));
  return runSearch<AllophoneFindings>(
    { kind: "allophones", data: data as unknown as Json },
    { ...options, notices },
  );
}
