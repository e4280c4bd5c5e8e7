import { branchesOf, languagesOf, type Tree } from "../tree.ts";

/** A tree that the user gave, which may lack some languages and leave some splits open. */
export class Constraint {
  private readonly known: readonly number[];
  private readonly clades: readonly (readonly number[])[];

  constructor(tree: Tree = []) {
    this.known = languagesOf(tree);
    this.clades = branchesOf(tree)
      .slice(1)
      .map(({ languages }) => languages);
  }

  /** Whether a tree can have this group beside the user's. */
  allows(languages: readonly number[]): boolean {
    const own = this.within(languages);
    return this.clades.every((clade) =>
      [0, own.length, clade.length].includes(own.filter((one) => clade.includes(one)).length),
    );
  }

  /** Whether a tree has all the user's groups. */
  isKeptBy(tree: Tree): boolean {
    const groups = new Set(branchesOf(tree).map(({ languages }) => this.within(languages).join()));
    return this.clades.every((clade) => groups.has(clade.join()));
  }

  private within(languages: readonly number[]): number[] {
    return languages.filter((language) => this.known.includes(language));
  }
}
