import { useMemo } from "preact/hooks";
import type { CascadeKey } from "../../src/formats/project.ts";
import { cascadeId, linesOf, nameOfLanguage } from "../../src/formats/project.ts";
import { groupBy } from "../../src/grouping.ts";
import { count, percent } from "../../src/reports/wording.ts";
import { isLawLine } from "../../src/rules/rule-file.ts";
import type { Branch } from "../document/branches.ts";
import { branchesOf, formerBranches, supportOf } from "../document/branches.ts";
import { select } from "../state.ts";
import type { FamilyProps } from "./family-bar.tsx";
import { Shortcoming } from "./family-bar.tsx";

/** The family tree, in which a branch is chosen for the editor. */
export function BranchTree({ project, family, open }: FamilyProps & { open: CascadeKey }) {
  const [branches, former] = [branchesOf(project), formerBranches(project)];
  const words = useMemo(
    () =>
      groupBy(
        family.value?.sets.flatMap(({ words }) => words.filter(({ output }) => output)) ?? [],
        ({ language }) => language,
      ),
    [family.value],
  );
  const node = (branch: Branch, isInTree: boolean) => {
    const { kind, daughters, name } = branch;
    const laws = linesOf(project, branch).filter(({ text, off }) => !off && isLawLine(text));
    const own = isInTree && daughters.length === 1 ? words.get(daughters[0]!) : undefined;
    const support = supportOf(project, branch);
    return (
      <button
        type="button"
        aria-current={cascadeId(branch) === cascadeId(open)}
        title={daughters.map((language) => nameOfLanguage(project, language)).join(", ")}
        onClick={() => select({ branch: { kind, daughters }, line: undefined, word: undefined })}
      >
        <bdi class={daughters.length === 1 ? "leaf" : undefined}>{name}</bdi>{" "}
        <small class="quiet">
          {count(laws.length, "law")}
          {own && ` · ${own.filter(({ isDerived }) => isDerived).length} of ${own.length} words`}
          {support !== undefined && ` · support ${percent(support)}`}
        </small>
      </button>
    );
  };
  const below = (parent?: Branch) => {
    const children = branches.filter(
      ({ depth, daughters }) =>
        depth === (parent ? parent.depth + 1 : 0) && (parent?.daughters.includes(daughters[0]!) ?? true),
    );
    return (
      children.length > 0 && (
        <ul>
          {children.map((child) => (
            <li key={cascadeId(child)}>
              {node(child, true)}
              {below(child)}
            </li>
          ))}
        </ul>
      )
    );
  };
  const { from } = project.options;
  return (
    <nav class="tree" aria-label="Branches">
      <p class="root">{from === undefined ? "The ancestor" : nameOfLanguage(project, from)}</p>
      {below()}
      {former.length > 0 && <p class="quiet">Not in this tree, so not applied:</p>}
      {former.map((branch) => (
        <div key={cascadeId(branch)}>{node(branch, false)}</div>
      ))}
      <Shortcoming project={project} family={family} />
      {project.reconstruction!.subgroups.some(({ support }) => support !== undefined) && (
        <p class="quiet hint">Support is how often a subgroup holds when the proto-sounds are resampled.</p>
      )}
      <p class="quiet hint">
        A law that you type is locked, and stays when you reconstruct again. So does its subgroup.
      </p>
    </nav>
  );
}
