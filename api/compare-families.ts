import { existsSync } from "node:fs";
import { join } from "node:path";
import { settingsOf } from "../graphs/options.ts";
import { runSearch } from "../host/run.ts";
import { RUN_FILES, readRecord, savedResult } from "../host/run-folder.ts";
import { InputError } from "../src/input-error.ts";
import type { Ancestry } from "../src/problems/family/ancestry.ts";
import { type Account, type Rivalry, rivalryOf } from "../src/problems/family/rivalry.ts";
import { type FamilyTable, familySpec } from "../src/problems/family/table.ts";
import { type FamilyFileOptions, readFamilyFile } from "./family-file.ts";

export const isReconstruction = (run: string): boolean =>
  existsSync(join(run, RUN_FILES.record)) && readRecord(run).task.kind === "family";

function accountOf(run: string): Account {
  if (!isReconstruction(run)) throw new InputError(`${run} is not a run of verner reconstruct.`);
  const found = savedResult(run) as Partial<Ancestry> | undefined;
  if (!found?.nodes) throw new InputError(`${run} has no result yet. Finish it with: verner resume ${run}`);
  return { table: readRecord(run).task.data as unknown as FamilyTable, found: found as Ancestry };
}

/** Which of two runs of `reconstruct` explains the words better, whether that could be luck, and why. It takes the first one's prior. */
export async function compareReconstructions(first: string, second: string): Promise<Rivalry> {
  const accounts = [accountOf(first), accountOf(second)] as const;
  return rivalryOf(accounts, settingsOf(readRecord(first).settings).grammar);
}

/** The same for two trees, each with the protoforms that suit it best. A tree is Newick, or the path of a file. */
export async function compareTrees(
  path: string,
  first: string,
  second: string,
  options: Omit<FamilyFileOptions, "tree"> = {},
): Promise<Rivalry> {
  const accountFor = async (tree: string): Promise<Account> => {
    const { table } = await readFamilyFile(path, { ...options, tree });
    return { table, found: await runSearch<Ancestry>(familySpec(table)) };
  };
  return rivalryOf([await accountFor(first), await accountFor(second)], settingsOf({}).grammar);
}
