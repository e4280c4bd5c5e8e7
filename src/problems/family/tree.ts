/** A language by its number, or the branches that spring from one ancestor. */
export type Tree = number | readonly Tree[];

export const languagesOf = (tree: Tree): number[] =>
  typeof tree === "number" ? [tree] : tree.flatMap(languagesOf);

/** A node with the branch that leads to it. */
export interface Branch {
  /** Its languages' numbers, which name it in any tree. */
  readonly id: string;
  readonly languages: readonly number[];
  /** Places in the list of branches. The root's parent is −1. */
  readonly parent: number;
  readonly children: readonly number[];
}

/** The root and then every branch, each before those below it. */
export function branchesOf(tree: Tree): Branch[] {
  const branches: Branch[] = [];
  const visit = (node: Tree, parent: number): number => {
    const languages = languagesOf(node).sort((a, b) => a - b);
    const children: number[] = [];
    const at = branches.push({ id: languages.join(","), languages, parent, children }) - 1;
    if (typeof node !== "number") for (const child of node) children.push(visit(child, at));
    return at;
  };
  visit(tree, -1);
  return branches;
}

/** One way to write each tree: sisters in the order of their first languages. */
export const sortedTree = (tree: Tree): Tree =>
  typeof tree === "number"
    ? tree
    : tree.map(sortedTree).sort((a, b) => languagesOf(a)[0]! - languagesOf(b)[0]!);

/** The tree that has these subgroups and no others. Sisters stand in the order of their first daughters. */
export function treeWith(subgroups: readonly (readonly string[])[], daughters: readonly string[]): Tree {
  const largestFirst = subgroups.toSorted((a, b) => b.length - a.length);
  const nodeOf = (members: readonly string[]): Tree => {
    if (members.length === 1) return daughters.indexOf(members[0]!);
    const childWith = (one: string) =>
      largestFirst.find((group) => group.length < members.length && group.includes(one)) ?? [one];
    return [...new Set(members.map(childWith))].map((child) =>
      nodeOf(members.filter((one) => child.includes(one))),
    );
  };
  return nodeOf(daughters);
}
