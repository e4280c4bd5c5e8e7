import { FAMILY } from "../../tuning.ts";
import { type Ancestor, vocabularyNats } from "./ancestor.ts";
import type { Layer } from "./comparison/aligned-sets.ts";
import { ABSENT } from "./comparison/sounds.ts";
import type { Tree } from "./tree.ts";
import { branchesOf, languagesOf } from "./tree.ts";

/** A language or a group while the tree is built. */
interface Group {
  readonly languages: readonly number[];
  readonly children: readonly Group[];
  readonly layer: Layer;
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
 * A tree for an ancestor's daughters. The two groups whose common changes save most are joined, again and again. Then
 * each node that does not pay for itself is dissolved, so a split that nothing supports stays open.
 */
export function subgroupsOf(ancestor: Ancestor, given?: Tree): Tree {
  const { sets } = ancestor;
  const constraint = new Constraint(given);
  const vocabulary = (...layers: readonly Layer[]) => vocabularyNats(sets, layers);
  /** What a node saves by its common changes and its common losses. The layer above it stands for its sisters. */
  const savingOf = ({ layer, children }: Group, above: Layer) => {
    const below = children.map((child) => child.layer);
    const losses = vocabulary(above, ...below) - vocabulary(above, layer) - vocabulary(...below);
    return ancestor.keepShared(above, layer, below) + losses;
  };
  const joinOf = (a: Group, b: Group) => {
    const group = {
      languages: [...a.languages, ...b.languages],
      children: [a, b],
      layer: commonLayer(ancestor, a.layer, b.layer),
    };
    return constraint.allows(group.languages) ? [{ group, saving: savingOf(group, ancestor.layer) }] : [];
  };

  let groups = sets.layers
    .slice(0, sets.daughters)
    .map((layer, language): Group => ({ languages: [language], children: [], layer }));
  let joins = groups.flatMap((b, at) => groups.slice(0, at).flatMap((a) => joinOf(a, b)));
  while (groups.length > 2) {
    const { group } = joins.reduce((best, other) => (other.saving > best.saving ? other : best));
    groups = groups.filter((other) => !group.children.includes(other));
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
  return inOrder(groups.flatMap((group) => standing(group, ancestor.layer)));
}

/** One way to write each tree: sisters in the order of their first languages. */
const inOrder = (tree: Tree): Tree =>
  typeof tree === "number" ? tree : tree.map(inOrder).sort((a, b) => languagesOf(a)[0]! - languagesOf(b)[0]!);
