import { ABSENT } from "../comparison/sounds.ts";
import { type Branch, branchesOf, sortedTree, type Tree } from "../tree.ts";
import type { Layer } from "./aligned-sets.ts";
import type { Changes } from "./changes.ts";
import type { FamilyModel, Lineage } from "./family-model.ts";

export interface Node extends Branch, Lineage {}

/** How the daughters descend from an ancestor along a tree: the forms at each node, and the changes on each branch. */
export class History {
  readonly tree: Tree;
  /** The root first. */
  readonly nodes: readonly Node[];
  private cost?: number;

  /** `layerOf` gives the words of the root and of each subgroup. */
  constructor(
    readonly model: FamilyModel,
    tree: Tree,
    layerOf: (branch: Branch, at: number) => Layer,
  ) {
    this.tree = sortedTree(tree);
    this.nodes = branchesOf(this.tree).map((branch, at) => ({
      ...branch,
      layer: branch.children.length > 0 ? layerOf(branch, at) : model.sets.layers[branch.languages[0]!]!,
    }));
  }

  get root(): Layer {
    return this.nodes[0]!.layer;
  }

  /** The places of the nodes that are neither the root nor a daughter. */
  get subgroups(): number[] {
    return [...this.nodes.keys()].filter((at) => at > 0 && this.nodes[at]!.children.length > 0);
  }

  /** The description length of the protoforms, and of the daughters given them. */
  get bits(): number {
    this.cost ??= this.nodes.reduce(
      (sum, _, at) => sum + (at > 0 ? this.changesTo(at).bits : 0),
      this.model.rootBits(this.root) + this.vocabularyBits,
    );
    return this.cost;
  }

  get vocabularyBits(): number {
    const { model, nodes } = this;
    return nodes.reduce(
      (sum, { children }) => sum + model.vocabularyBits(children.map((at) => nodes[at]!)),
      0,
    );
  }

  /** On the branch that leads to a node. */
  changesTo(at: number): Changes {
    const { parent, layer } = this.nodes[at]!;
    return this.model.changesBetween(this.nodes[parent]!.layer, layer);
  }

  withLayers(layers: ReadonlyMap<number, Layer>): History {
    return new History(this.model, this.tree, (_, at) => layers.get(at) ?? this.nodes[at]!.layer);
  }

  /** The same words on another tree. A subgroup that is new gets `layer`. */
  withTree(tree: Tree, layer?: Layer): History {
    return new History(
      this.model,
      tree,
      ({ id }) => this.nodes.find((node) => node.id === id)?.layer ?? layer!,
    );
  }

  /** The same history under other prices, or with fewer words. A node keeps a word that a daughter below it has. */
  under(model: FamilyModel): History {
    return new History(model, this.tree, ({ languages }, at) =>
      at === 0 ? this.root : inheritedBy(model, languages, this.nodes[at]!.layer),
    );
  }

  /** What the regular changes alone make of the protoforms, in each daughter. */
  expectedOfDaughters(): Layer[] {
    const layers = [this.root];
    for (let at = 1; at < this.nodes.length; at++) {
      const [above, changes] = [layers[this.nodes[at]!.parent]!, this.changesTo(at)];
      const around = this.model.environments.around(above);
      layers.push(above.map((from, column) => (from < 0 ? from : changes.at(from, column, around).usual)));
    }
    return this.nodes[0]!.languages.map(
      (language) => layers[this.nodes.findIndex(({ id }) => id === String(language))]!,
    );
  }
}

/** The first of those that cost least. */
export const cheapest = (...histories: readonly History[]): History =>
  histories.reduce((best, other) => (other.bits < best.bits - 1e-6 ? other : best));

/** The sound from which the others of a column come most cheaply is taken for the ancestor's, and no subgroup has changed anything. */
export function firstHistory(model: FamilyModel, tree: Tree): History {
  const { sets, given, prices } = model;
  const root = given.map((sound, column) => {
    if (sound !== ABSENT) return sound;
    const reflexes = sets.reflexesAt(column).filter((reflex) => reflex !== ABSENT);
    const bitsFrom = (from: number) =>
      reflexes.reduce((sum, to) => sum + (to === from ? 0 : prices.ofChange(from, to)), 0);
    const [first = reflexes[0] ?? ABSENT, ...others] = sets.attested[column]!;
    return others.reduce((best, other) => (bitsFrom(other) < bitsFrom(best) ? other : best), first);
  });
  return new History(model, tree, ({ languages }, at) =>
    at === 0 ? root : inheritedBy(model, languages, root),
  );
}

/** A layer less the words that none of some daughters has. */
const inheritedBy = ({ sets }: FamilyModel, languages: readonly number[], layer: Layer): Layer =>
  layer.map((sound, column) =>
    languages.some((language) => sets.layers[language]![column] !== ABSENT) ? sound : ABSENT,
  );
