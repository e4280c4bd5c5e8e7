import { remember } from "../../../remember.ts";
import { ABSENT, type Column, GAP } from "../comparison/sounds.ts";
import { AlignedSets, type Layer } from "../model/aligned-sets.ts";
import type { Ancestor } from "../model/ancestor.ts";
import type { Outcomes } from "../model/changes.ts";
import { FamilyModel } from "../model/family-model.ts";
import { firstHistory, type History } from "../model/history.ts";

/** The sounds that the ancestor may have had in one column, and how likely each is. */
export interface Belief {
  readonly states: readonly number[];
  readonly chances: Float64Array;
}

const STATES_AT_MOST = 7;

const SOURCES = new WeakMap<History, Set<number>[][]>();

/** For each daughter and each of its sounds, the proto-sounds that it continues in more than one place. */
function sourcesIn({ model: { sets }, root }: History): Set<number>[][] {
  return sets.layers.slice(0, sets.daughters).map((layer) => {
    const [seen, sources] = [new Set<number>(), [] as Set<number>[]];
    layer.forEach((to, column) => {
      if (to < GAP) return;
      const key = (root[column]! << 16) | to;
      sources[to] ??= new Set();
      if (seen.has(key)) sources[to].add(root[column]!);
      seen.add(key);
    });
    return sources;
  });
}

/** Runs the changes of each branch backwards, a column at a time, by Felsenstein's pruning. */
class Backwards {
  readonly ancestor: Ancestor;
  private readonly sources: Set<number>[][];
  private readonly branches;

  /** The changes and the ancestor's sounds are those of `known`, which may have other words on the same tree. */
  constructor(
    private readonly history: History,
    known = history,
  ) {
    const { model, nodes } = history;
    this.sources = remember(SOURCES, known, () => sourcesIn(known));
    this.ancestor = known.model.ancestorOf(known.root);
    this.branches = nodes.map(({ parent }, at) =>
      at > 0
        ? { changes: known.changesTo(at), around: model.environments.around(nodes[parent]!.layer) }
        : undefined,
    );
  }

  private outcomesAt(node: number, from: number, column: number): Outcomes {
    const { changes, around } = this.branches[node]!;
    return changes.at(from, column, around);
  }

  /** What a column costs with the sounds that the nodes have now. */
  bitsAt(column: number): number {
    const { nodes, root } = this.history;
    return nodes.reduce(
      (bits, { parent, layer }, at) =>
        at === 0 || layer[column] === ABSENT
          ? bits
          : bits -
            Math.log2(this.outcomesAt(at, nodes[parent]!.layer[column]!, column).chanceOf(layer[column]!)),
      -Math.log2(this.ancestor.chanceOf(root[column]!)),
    );
  }

  /** The column's own sounds, and any proto-sound that gives them all elsewhere, though no daughter kept it here. */
  statesAt(column: number): number[] {
    const { model, nodes } = this.history;
    const witnesses = this.sources.flatMap(
      (sources, language) => sources[model.sets.layers[language]![column]!] ?? [],
    );
    const givingAll = [...(witnesses[0] ?? [])].filter((from) =>
      witnesses.every((sources) => sources.has(from)),
    );
    const inner = nodes.flatMap(({ layer, children }) =>
      children.length > 0 && layer[column] !== ABSENT ? layer[column]! : [],
    );
    return [...new Set([...inner, ...givingAll, ...model.sets.attested[column]!])].slice(0, STATES_AT_MOST);
  }

  /** For each node that has the word, how likely what lies below it is under each state, scaled. */
  below(column: number, states: readonly number[]): (Float64Array | undefined)[] {
    const { nodes } = this.history;
    const below: (Float64Array | undefined)[] = [];
    for (let at = nodes.length - 1; at > 0; at--) {
      const { parent, layer } = nodes[at]!;
      if (layer[column] === ABSENT) continue;
      below[parent] ??= new Float64Array(states.length).fill(1);
      const [own, above] = [below[at], below[parent]];
      let most = 0;
      for (let x = 0; x < states.length; x++) {
        const outcomes = this.outcomesAt(at, states[x]!, column);
        let chance = own ? 0 : outcomes.chanceOf(layer[column]!);
        for (let y = 0; own && y < states.length; y++) chance += own[y]! * outcomes.chanceOf(states[y]!);
        above[x]! *= chance;
        most = Math.max(most, above[x]!);
      }
      for (let x = 0; x < states.length; x++) above[x]! /= most;
    }
    return below;
  }

  /** Gives each subgroup its likeliest sound, from the root down. */
  fill(
    layers: ReadonlyMap<number, Layer>,
    column: number,
    states: readonly number[],
    below: readonly (Float64Array | undefined)[],
  ) {
    for (const [at, layer] of layers) {
      if (at === 0 || !below[at]) continue;
      const outcomes = this.outcomesAt(at, layers.get(this.history.nodes[at]!.parent)![column]!, column);
      layer[column] = likeliestOf({
        states,
        chances: below[at].map((chance, y) => chance * outcomes.chanceOf(states[y]!)),
      });
    }
  }
}

export function likeliestOf({ states, chances }: Belief): number {
  let best = 0;
  for (let at = 1; at < states.length; at++) if (chances[at]! > chances[best]! * (1 + 1e-6)) best = at;
  return states[best]!;
}

/** For each column of a set what the daughters say of it, with what lies below each node. */
function weighed({ model, root }: History, backwards: Backwards, set: number) {
  return model.sets.columnsOf(set).map((column) => {
    const states = backwards.statesAt(column);
    const below = states.length > 1 ? backwards.below(column, states) : [];
    const chances = below[0]?.map(
      (chance, x) =>
        chance * backwards.ancestor.chanceOf(states[x]!) * 2 ** -model.dissentBits(column, states[x]!),
    );
    const total = chances?.reduce((sum, chance) => sum + chance) ?? 1;
    const belief: Belief = chances
      ? { states, chances: chances.map((chance) => chance / total) }
      : { states: [root[column]!], chances: Float64Array.of(1) };
    return { column, states, below, belief };
  });
}

/** For each set, what the daughters alone say of each column under the changes of a history. */
export function beliefsIn(history: History): Belief[][] {
  const backwards = new Backwards(history);
  return Array.from({ length: history.model.sets.count }, (_, set) =>
    weighed(history, backwards, set).map(({ belief }) => belief),
  );
}

/** Every word at every node again, as the changes that the `known` words show make likeliest. */
export function withLikeliestWords(history: History, known = history): History {
  const backwards = new Backwards(history, known);
  const layers = new Map([0, ...history.subgroups].map((at) => [at, history.nodes[at]!.layer.slice()]));
  const { sets, given } = history.model;
  for (let set = 0; set < sets.count; set++) {
    const columns = weighed(history, backwards, set);
    const sounds = columns.map(({ column, belief }) =>
      given[column] === ABSENT ? likeliestOf(belief) : history.root[column]!,
    );
    if (sounds.every((sound) => sound === GAP)) continue;
    for (const [at, { column, states, below }] of columns.entries()) {
      layers.get(0)![column] = sounds[at]!;
      backwards.fill(layers, column, states, below);
    }
  }
  return history.withLayers(layers);
}

/** The history of a set that is not a history's own, by its changes. */
export function historyUnder(known: History, columns: readonly Column[]): History {
  const { sets: own, prices, environments, kinds } = known.model;
  const sets = new AlignedSets(own.sounds, [columns], own.daughters);
  const given = sets.layers[own.daughters] ?? sets.blank();
  const first = firstHistory(new FamilyModel(sets, given, prices, environments, kinds), known.tree);
  // The second time, each sound has its neighbours' own ancestors around it.
  return withLikeliestWords(withLikeliestWords(first, known), known);
}

/** The bits of a set's likeliest protoform and of its words, under a history's changes. */
export function bitsUnder(known: History, columns: readonly Column[]): number {
  const history = historyUnder(known, columns);
  const backwards = new Backwards(history, known);
  return history.model.sets.columnsOf(0).reduce((sum, column) => sum + backwards.bitsAt(column), 0);
}
