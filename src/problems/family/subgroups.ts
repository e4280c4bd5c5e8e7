import { FAMILY } from "../../tuning.ts";
import { type Ancestor, type Lineage, vocabularyNats } from "./ancestor.ts";
import type { Layer } from "./comparison/aligned-sets.ts";
import { distancesIn } from "./comparison/distances.ts";
import { ABSENT } from "./comparison/sounds.ts";
import type { Tree } from "./tree.ts";
import { branchesOf, languagesOf, sortedTree } from "./tree.ts";

/** A language or a group while the tree is built. */
interface Group {
  readonly languages: readonly number[];
  readonly children: readonly Group[];
  readonly layer: Layer;
  /** Its distance from each group that was made before it. */
  readonly distances: Map<Group, number>;
}

const between = (a: Group, b: Group) => a.distances.get(b) ?? b.distances.get(a) ?? 0;

/**
 * The criterion of neighbour joining (Saitou and Nei 1987): how much nearer two groups are than their distances from
 * the others suggest. Two languages that change fast share many changes by chance, and this corrects for that.
 */
function nearnessAmong(groups: readonly Group[]): (pair: readonly Group[]) => number {
  const far = new Map(groups.map((a) => [a, groups.reduce((sum, b) => sum + between(a, b), 0)]));
  return ([a, b]) => (far.get(a!)! + far.get(b!)!) / (groups.length - 2) - between(a!, b!);
}

/** A tree that the user gave, which may lack some languages and leave some splits open. */
class Constraint {
  private readonly known: readonly number[];
  private readonly clades: readonly (readonly number[])[];

  constructor(tree: Tree = []) {
    this.known = languagesOf(tree);
    this.clades = branchesOf(tree)
      .slice(1)
      .map(({ languages }) => languages);
  }

  allows(languages: readonly number[]): boolean {
    const own = this.within(languages);
    return this.clades.every((clade) =>
      [0, own.length, clade.length].includes(own.filter((one) => clade.includes(one)).length),
    );
  }

  /** Whether a group is the smallest that makes up a clade of the user's. */
  needs({ languages, children }: Group): boolean {
    const own = this.within(languages);
    const isClade = this.clades.some(
      (clade) => clade.length === own.length && own.every((one) => clade.includes(one)),
    );
    return isClade && children.every((child) => this.within(child.languages).length < own.length);
  }

  private within(languages: readonly number[]): number[] {
    return languages.filter((language) => this.known.includes(language));
  }
}

/** The language from which two others would descend: it has what they share, and the ancestor's sound where they differ. */
function commonLayer({ layer: root, around, sets }: Ancestor, a: Layer, b: Layer): Layer {
  const size = sets.sounds.segments.length;
  const agreement = new Map<number, number>();
  for (let at = 0; at < root.length; at++)
    if (a[at] !== ABSENT && b[at] !== ABSENT)
      for (const to of [a[at]!, b[at]!])
        if (to !== root[at])
          agreement.set(
            root[at]! * size + to,
            (agreement.get(root[at]! * size + to) ?? 0) + (a[at] === b[at] ? 1 : -1),
          );
  const isShared = (from: number, to: number) => agreement.get(from * size + to)! > 0;
  return root.map((from, at) => {
    const [x, y] = [a[at]!, b[at]!];
    if (x === y) return x;
    if (x === ABSENT || y === ABSENT) return isShared(from, Math.max(x, y)) ? Math.max(x, y) : from;
    // One may have gone on from where the other stopped, as in k > ʔ > ∅.
    const cost = (above: number, below: number) =>
      sets.environments.costOf(above, below, around[at]!.position);
    const through = (middle: number) => cost(from, middle) + cost(middle, x) + cost(middle, y);
    return [x, y].reduce((best, other) => (through(other) < through(best) ? other : best), from);
  });
}

/**
 * A tree for an ancestor's daughters. The two groups that are nearest and whose common changes save most are joined,
 * again and again. Then each node that does not pay for itself is dissolved, so a split that nothing supports stays open.
 */
export function subgroupsOf(ancestor: Ancestor, given?: Tree): Tree {
  const { sets } = ancestor;
  const constraint = new Constraint(given);
  const vocabulary = (...lineages: readonly Lineage[]) => vocabularyNats(sets, lineages);
  /** What a node saves by its common changes and its common losses. The layer above it stands for its sisters. */
  const savingOf = (group: Group, above: Layer) => {
    const { layer, children } = group;
    const sisters = { layer: above, languages: [] };
    const below = children.map((child) => child.layer);
    const losses = vocabulary(sisters, ...children) - vocabulary(sisters, group) - vocabulary(...children);
    return ancestor.keepShared(above, layer, below) + losses;
  };
  const joinOf = (a: Group, b: Group) => {
    const group = {
      languages: [...a.languages, ...b.languages],
      children: [a, b],
      layer: commonLayer(ancestor, a.layer, b.layer),
      distances: new Map<Group, number>(),
    };
    return constraint.allows(group.languages) ? [{ group, saving: savingOf(group, ancestor.layer) }] : [];
  };

  let groups: Group[] = [];
  for (const [language, row] of distancesIn(sets).entries())
    groups.push({
      languages: [language],
      children: [],
      layer: sets.layers[language]!,
      distances: new Map(groups.map((other, at) => [other, row[at]!])),
    });
  let joins = groups.flatMap((b, at) => groups.slice(0, at).flatMap((a) => joinOf(a, b)));
  while (groups.length > 2) {
    const nearness = nearnessAmong(groups);
    const worth = ({ group, saving }: (typeof joins)[number]) =>
      saving + FAMILY.nearness * nearness(group.children);
    const { group } = joins.reduce((best, other) => (worth(other) > worth(best) ? other : best));
    const [a, b] = group.children as [Group, Group];
    groups = groups.filter((other) => other !== a && other !== b);
    for (const other of groups)
      group.distances.set(other, (between(a, other) + between(b, other) - between(a, b)) / 2);
    joins = joins.filter((join) => join.group.children.every((child) => groups.includes(child)));
    joins.push(...groups.flatMap((other) => joinOf(other, group)));
    groups.push(group);
  }

  const standing = (group: Group, above: Layer): Tree[] => {
    const { languages, children, layer } = group;
    if (children.length === 0) return [languages[0]!];
    const stands = savingOf(group, above) > FAMILY.subgroup || constraint.needs(group);
    const below = children.flatMap((child) => standing(child, stands ? layer : above));
    return stands ? [below] : below;
  };
  return sortedTree(groups.flatMap((group) => standing(group, ancestor.layer)));
}
