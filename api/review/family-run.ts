import { settingsOf } from "../../graphs/options.ts";
import { readRecord, savedResult } from "../../host/run-folder.ts";
import { InputError } from "../../src/input-error.ts";
import type { Ancestry } from "../../src/problems/family/ancestry.ts";
import { Branches } from "../../src/problems/family/branches.ts";
import { ancestryOfEarlierRelease, savedAncestry } from "../../src/problems/family/migration.ts";
import { type Reconstruction, reconstructionOf } from "../../src/problems/family/reconstruction.ts";
import type { FamilyTable } from "../../src/problems/family/table.ts";
import { parseRule } from "../../src/rules/parse.ts";
import { lawReading } from "../../src/rules/print.ts";
import type { Reconstructed } from "../reconstruct.ts";

const adviceOn = (run: string) => `Finish it with: verner resume ${run}`;

/** The branches of a run, with the laws that it has stored for them. */
export function savedBranches(run: string, table: FamilyTable, saved: Partial<Reconstructed>): Branches {
  const branches = new Branches(table, saved.nodes!);
  for (const node of branches.levels.flat()) {
    const [{ name }, branch] = [saved.nodes![node]!, saved.branches![node]];
    if (!branch) throw new InputError(`${run} has no laws for the branch ${name}. ${adviceOn(run)}`);
    const reading = lawReading(branches.taskOf(node)?.data.reading);
    branches.laws[node] = branch.laws.map(({ rule }) => parseRule(rule, reading));
  }
  return branches;
}

/**
 * What a run of `reconstruct` found. Its protoforms, tree and laws are the stored ones. The evidence for the laws is
 * weighed afresh, since an earlier release may have counted it otherwise.
 */
export async function reconstructionOfRun(run: string): Promise<Reconstruction & { notices: string[] }> {
  const saved = savedResult(run) as Partial<Reconstructed> | undefined;
  if (!saved?.branches) throw new InputError(`${run} has no laws for its branches yet. ${adviceOn(run)}`);
  const record = readRecord(run);
  const table = record.task.data as unknown as FamilyTable;
  const ancestry = saved.relatedness
    ? savedAncestry(saved as Ancestry)
    : ancestryOfEarlierRelease(saved as Ancestry, table, settingsOf(record.settings));
  const branches = savedBranches(run, table, saved);
  const notices =
    saved.stopReason === "interrupted"
      ? [`${run} was interrupted, so laws are missing. ${adviceOn(run)}`]
      : [];
  return { ...reconstructionOf(ancestry, branches, saved.failed), notices };
}
