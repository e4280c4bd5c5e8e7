import type { CascadeKey, Project } from "../../src/formats/project.ts";
import { cascadeId, nameOfLanguage } from "../../src/formats/project.ts";
import { languagesOf, type Tree, treeWith } from "../../src/problems/family/tree.ts";

/** A branch of a family's tree. It is known by the set of its daughters, so its laws outlast a change of the tree. */
export interface Branch extends CascadeKey {
  readonly name: string;
  /** The root's children have 0. */
  readonly depth: number;
}

const namesOf = (project: Project, daughters: readonly string[]) =>
  daughters.map((language) => nameOfLanguage(project, language));

/** A group of more daughters than this is named by the first few. */
const NAMED = 3;

export function nameOfBranch(project: Project, { daughters }: CascadeKey): string {
  const names = namesOf(project, daughters);
  return names.length > NAMED
    ? `${names.slice(0, NAMED - 1).join(", ")} and ${names.length - NAMED + 1} more`
    : names.join(" + ");
}

/** Each branch before those below it, and sisters in the order of their first daughters. */
export function branchesOf(project: Project): Branch[] {
  const { daughters: all = [], subgroups = [] } = project.reconstruction ?? {};
  if (all.length === 0) return [];
  const tree = treeWith(
    subgroups.map(({ daughters }) => daughters),
    all,
  );
  const below = (node: Tree, depth: number): Branch[] =>
    (typeof node === "number" ? [] : node).flatMap((child) => {
      const key: CascadeKey = { kind: "family", daughters: languagesOf(child).map((at) => all[at]!) };
      return [{ ...key, name: nameOfBranch(project, key), depth }, ...below(child, depth + 1)];
    });
  return below(tree, 0);
}

/** How often a subgroup holds when the proto-sounds are resampled. */
export const supportOf = ({ reconstruction }: Project, key: CascadeKey): number | undefined =>
  reconstruction?.subgroups.find(({ daughters }) => cascadeId({ ...key, daughters }) === cascadeId(key))
    ?.support;

/** The branches from the root down to a daughter. */
export const pathTo = (project: Project, daughter: string): Branch[] =>
  branchesOf(project).filter(({ daughters }) => daughters.includes(daughter));

/** Those that have lines of the user's, and that the tree no longer has. Their laws apply to no word. */
export function formerBranches(project: Project): Branch[] {
  const inTree = new Set(branchesOf(project).map(cascadeId));
  return project.cascades
    .filter((cascade) => cascade.kind === "family" && !inTree.has(cascadeId(cascade)))
    .filter(({ lines }) => lines.some(({ text }) => text.trim() !== ""))
    .map(({ kind, daughters }) => ({
      kind,
      daughters,
      name: nameOfBranch(project, { kind, daughters }),
      depth: 0,
    }));
}
