import { search } from "../../graphs/search.ts";
import type { Cascade, CascadeKey, Project } from "../../src/formats/project.ts";
import { linesOf } from "../../src/formats/project.ts";
import { InputError } from "../../src/input-error.ts";
import type { Ancestry } from "../../src/problems/family/ancestry.ts";
import { Branches, branchEffort } from "../../src/problems/family/branches.ts";
import { reconstructionOf } from "../../src/problems/family/reconstruction.ts";
import type { FamilyTable } from "../../src/problems/family/table.ts";
import { familySpec } from "../../src/problems/family/table.ts";
import { lockedBranches, withLockedLaws } from "../../src/problems/project-family.ts";
import { savedReconstruction } from "../../src/problems/project-reconstruction.ts";
import { reflexesSpec } from "../../src/problems/reflexes/task.ts";
import { asLingPy } from "../../src/reports/formats/lingpy.ts";
import { TYPESETTERS } from "../../src/reports/formats/typesetters.ts";
import { reconstructionReportOf } from "../../src/reports/reconstruction-report.ts";
import { typedLaws, withLaws } from "../../src/rules/law-text.ts";
import { lawPrinter } from "../../src/rules/print.ts";
import { parseRuleFile } from "../../src/rules/rule-file.ts";
import { nameOfBranch } from "../document/branches.ts";
import { familyOf } from "./family.ts";
import type { Running } from "./searches.ts";
import { traced } from "./searches.ts";

/** The last that was found, so that a report need not find it again. */
let latest: { readonly table: string; readonly ancestry: Ancestry } | undefined;

async function ancestryOf(table: FamilyTable, running: Running) {
  const { result, events } = await traced<Ancestry>(familySpec(table), running);
  if (!running.signal.aborted) latest = { table: JSON.stringify(table), ancestry: result };
  return { ancestry: result, events };
}

const keysOf = ({ nodes }: Ancestry, daughters: readonly string[]): CascadeKey[] =>
  nodes.map(({ languages }) => ({ kind: "family", daughters: languages.map((at) => daughters[at]!) }));

/** Finds the protoforms and the tree, and then each branch's laws around those that the user has locked on it. */
export async function reconstruct(running: Running, project: Project) {
  const { signal, onProgress } = running;
  const family = familyOf(project);
  const given = lockedBranches(project, family.daughters);
  const table = withLockedLaws(family, given);
  const { ancestry, events } = await ancestryOf(table, running);
  const [branches, keys] = [new Branches(table, ancestry.nodes), keysOf(ancestry, family.daughters)];
  const cascades: Cascade[] = [];
  for (const node of branches.levels.flat()) {
    onProgress({ status: `Finding the laws: branch ${cascades.length + 1} of ${keys.length - 1}` });
    const lines = linesOf(project, keys[node]!);
    const typed = typedLaws(lines, branches.reading);
    const task = !signal.aborted && branches.taskOf(node);
    const rules = task
      ? parseRuleFile((await search(reflexesSpec(task.data), { ...branchEffort(), signal })).ruleFile).rules
      : typed.file.rules.filter((_, at) => typed.laws[at]!.locked);
    branches.laws[node] = rules;
    cascades.push({ ...keys[node]!, lines: withLaws(lines, typed, rules.map(lawPrinter(branches.reading))) });
  }
  const saved = savedReconstruction(project, table, ancestry, family.ids);
  return { reconstruction: { ...saved, given, partial: signal.aborted || undefined }, cascades, events };
}

export type FamilyFormat = keyof typeof TYPESETTERS | "lingpy";

/**
 * A report on the project's reconstruction, with the laws as the user has them. A project keeps only what the page
 * shows, so the rest is found again: the same words give the same answer. Nothing if that is stopped.
 */
export async function familyReport(running: Running, project: Project, format: FamilyFormat) {
  const [family, saved] = [familyOf(project), project.reconstruction!];
  const stale = new InputError(
    "The reconstruction is not that of the words as they are now. Reconstruct again first.",
  );
  if (family.digest !== saved.madeFrom) throw stale;
  const table = withLockedLaws(family, saved.given ?? []);
  const { ancestry } = latest?.table === JSON.stringify(table) ? latest : await ancestryOf(table, running);
  if (running.signal.aborted) return undefined;
  const outlineOf = ({ sets, subgroups }: typeof saved) =>
    JSON.stringify([
      sets.map(({ protoform }) => protoform),
      subgroups.map(({ daughters }) => daughters.toSorted()).sort(),
    ]);
  if (outlineOf(savedReconstruction(project, table, ancestry)) !== outlineOf(saved))
    throw new InputError("This reconstruction was stopped, or made in another way. Reconstruct again first.");
  if (format === "lingpy") return asLingPy(ancestry, table, true);
  const branches = new Branches(table, ancestry.nodes);
  for (const [node, key] of keysOf(ancestry, family.daughters).entries()) {
    const { file, faults } = typedLaws(node > 0 ? linesOf(project, key) : [], branches.reading);
    if (faults[0])
      throw new InputError(
        `Line ${faults[0].number} of ${nameOfBranch(project, key)} cannot be read: ${faults[0].reason}`,
      );
    branches.laws[node] = file.rules;
  }
  return TYPESETTERS[format](reconstructionReportOf(reconstructionOf(ancestry, branches)));
}
