import { type Ancestor, natsOf, vocabularyNats } from "./ancestor.ts";
import type { Layer } from "./comparison/aligned-sets.ts";
import type { Outcomes } from "./comparison/branch-changes.ts";
import { ABSENT } from "./comparison/sounds.ts";
import type { Branch, Tree } from "./tree.ts";
import { branchesOf } from "./tree.ts";

/** An inner node is given one of this many of its column's sounds, or the ancestor's. */
const STATES_AT_MOST = 6;

/** How the daughters descend from an ancestor along a tree: the forms at each node, and the changes on each branch. */
export class Descent {
  readonly branches: readonly Branch[];
  /** For each node, the root first. */
  readonly layers: readonly Layer[];
  changes: readonly (readonly (Outcomes | undefined)[])[] = [];
  /** The description length of the protoforms, and of the daughters given them. */
  readonly nats: number;

  constructor(
    readonly ancestor: Ancestor,
    readonly tree: Tree,
  ) {
    const { sets } = ancestor;
    const branches = branchesOf(tree);
    this.branches = branches;
    const layers = branches.map(({ children, languages }, at) =>
      at === 0
        ? ancestor.layer
        : children.length > 0
          ? new Int16Array(sets.columns.length)
          : sets.layers[languages[0]!]!,
    );
    this.layers = layers;
    const learn = (isKnown?: (node: number, column: number) => boolean) => {
      this.changes = branches.map(({ parent }, at) =>
        at === 0
          ? []
          : ancestor.changesBetween(
              layers[parent]!,
              layers[at]!,
              isKnown && ((column) => isKnown(at, column) && isKnown(parent, column)),
            ),
      );
    };
    if (branches.some(({ children }, at) => at > 0 && children.length > 0)) {
      this.fillNodes();
      // A node with one witness below it could have either sound, so it teaches nothing at first.
      learn((node, column) => {
        const { children } = branches[node]!;
        let witnesses = node === 0 || children.length === 0 ? 2 : 0;
        for (let at = 0; at < children.length && witnesses < 2; at++)
          if (layers[children[at]!]![column] !== ABSENT) witnesses++;
        return witnesses > 1;
      });
      this.fillNodes();
      for (const [at, { parent, children }] of branches.entries())
        if (at > 0 && children.length > 0)
          ancestor.keepShared(
            layers[parent]!,
            layers[at]!,
            children.map((child) => layers[child]!),
          );
    }
    learn();
    this.nats = branches.reduce(
      (sum, { children }, at) =>
        sum +
        natsOf(this.changes[at]!) +
        vocabularyNats(
          sets,
          children.map((child) => ({ layer: layers[child]!, languages: branches[child]!.languages })),
        ),
      ancestor.nats,
    );
  }

  /** How likely a sound is to become another on a branch, in one column. */
  chanceOf(branch: number, from: number, to: number, column: number): number {
    const { tests, position } = this.ancestor.around[column]!;
    const { environments } = this.ancestor.sets;
    const outcomes = this.changes[branch]?.[from]?.where(tests);
    if (from === to) return outcomes?.chanceOf(to, 1) ?? 1;
    const expected = Math.exp(-environments.costOf(from, to, position));
    return (
      (outcomes?.chanceOf(to, expected) ?? expected) * Math.exp(-environments.uphillOf(from, to, position))
    );
  }

  /**
   * For each node, how likely what lies below it is under each of its states, scaled. With `sum` that is over all
   * the states of the nodes between, and otherwise for the likeliest. A node with no word below it has nothing.
   */
  below(column: number, states: readonly number[], sum: boolean): (Float64Array | undefined)[] {
    const { branches, layers } = this;
    const below: (Float64Array | undefined)[] = [];
    for (let at = branches.length - 1; at > 0; at--) {
      const { parent, children } = branches[at]!;
      const [own, attested] = [below[at], layers[at]![column]!];
      if (children.length > 0 ? !own : attested === ABSENT) continue;
      below[parent] ??= new Float64Array(states.length).fill(1);
      const above = below[parent];
      let most = 0;
      for (let x = 0; x < states.length; x++) {
        let chance = own ? 0 : this.chanceOf(at, states[x]!, attested, column);
        for (let y = 0; own && y < states.length; y++) {
          const through = own[y]! * this.chanceOf(at, states[x]!, states[y]!, column);
          chance = sum ? chance + through : Math.max(chance, through);
        }
        above[x]! *= chance;
        most = Math.max(most, above[x]!);
      }
      for (let x = 0; x < states.length; x++) above[x]! /= most;
    }
    return below;
  }

  /** What the regular changes alone make of the protoforms, at each node. */
  expected(): Layer[] {
    const { ancestor, branches, changes } = this;
    const layers = [ancestor.layer];
    for (let at = 1; at < branches.length; at++)
      layers.push(
        layers[branches[at]!.parent]!.map(
          (from, column) => changes[at]![from]?.where(ancestor.around[column]!.tests).usual ?? from,
        ),
      );
    return layers;
  }

  /** Gives each inner node its likeliest sounds. */
  private fillNodes(): void {
    const { branches, layers, ancestor } = this;
    const inner = [...branches.keys()].filter((at) => at > 0 && branches[at]!.children.length > 0);
    const upwards = inner.toReversed();
    for (const [column, attested] of ancestor.sets.attested.entries()) {
      const root = ancestor.layer[column]!;
      if (attested.length === 1 && attested[0] === root) {
        for (const at of upwards)
          layers[at]![column] = branches[at]!.children.some((child) => layers[child]![column] !== ABSENT)
            ? root
            : ABSENT;
        continue;
      }
      const states = [...new Set([root, ...attested.slice(0, STATES_AT_MOST)])];
      const below = this.below(column, states, false);
      for (const at of inner) {
        const from = layers[branches[at]!.parent]![column]!;
        let [best, most] = [ABSENT, -1];
        for (let y = 0; below[at] && y < states.length; y++) {
          const chance = below[at]![y]! * this.chanceOf(at, from, states[y]!, column);
          if (chance > most * (1 + 1e-6)) [best, most] = [states[y]!, chance];
        }
        layers[at]![column] = best;
      }
    }
  }
}
