import { remember } from "../../../remember.ts";
import { ABSENT, GAP } from "../comparison/sounds.ts";
import type { Layer } from "../model/aligned-sets.ts";
import { type Ancestor, START } from "../model/ancestor.ts";
import type { Outcomes } from "../model/changes.ts";
import type { History } from "../model/history.ts";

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

/** Weighs the states of a word's columns together, by the ancestor's syllables. */
function forwardBackward(evidence: readonly Belief[], ancestor: Ancestor): Belief[] {
  const chance = (previous: number, sound: number) =>
    sound === GAP ? 1 : ancestor.chanceAfter(previous, sound);
  const after = (previous: number, sound: number) =>
    sound === GAP ? previous : ancestor.after(previous, sound);
  const add = (sums: Map<number, number>, key: number, value: number) =>
    sums.set(key, (sums.get(key) ?? 0) + value);
  const forward = [new Map([[START, 1]])];
  for (const { states, chances } of evidence) {
    const next = new Map<number, number>();
    for (const [previous, weight] of forward.at(-1)!)
      for (let x = 0; x < states.length; x++)
        add(next, after(previous, states[x]!), weight * chance(previous, states[x]!) * chances[x]!);
    const most = Math.max(...next.values());
    for (const [last, weight] of next) next.set(last, weight / most);
    forward.push(next);
  }
  let backward = new Map([...forward.at(-1)!.keys()].map((last) => [last, ancestor.chanceAfter(last, GAP)]));
  const beliefs: Belief[] = [];
  for (let at = evidence.length - 1; at >= 0; at--) {
    const { states, chances } = evidence[at]!;
    const [earlier, shares] = [new Map<number, number>(), new Float64Array(states.length)];
    for (const [previous, weight] of forward[at]!)
      for (let x = 0; x < states.length; x++) {
        const onward =
          chance(previous, states[x]!) * chances[x]! * backward.get(after(previous, states[x]!))!;
        add(earlier, previous, onward);
        shares[x]! += weight * onward;
      }
    const total = shares.reduce((sum, share) => sum + share);
    beliefs.push({ states, chances: shares.map((share) => share / total) });
    for (const [last, weight] of earlier) earlier.set(last, weight / total);
    backward = earlier;
  }
  return beliefs.reverse();
}

export function likeliestOf({ states, chances }: Belief): number {
  let best = 0;
  for (let at = 1; at < states.length; at++) if (chances[at]! > chances[best]! * (1 + 1e-6)) best = at;
  return states[best]!;
}

/** For each set what the daughters say of its columns, with what lies below each node. */
function* weighedSets(history: History, backwards: Backwards, isFixed: (column: number) => boolean) {
  const { model, root } = history;
  for (let set = 0; set < model.sets.count; set++) {
    const columns = model.sets.columnsOf(set).map((column) => {
      const states = backwards.statesAt(column);
      return { column, states, below: states.length > 1 ? backwards.below(column, states) : [] };
    });
    const evidence = columns.map(
      ({ column, states, below }): Belief =>
        below[0] && !isFixed(column)
          ? {
              states,
              chances: below[0].map((chance, x) => chance * 2 ** -model.dissentBits(column, states[x]!)),
            }
          : { states: [root[column]!], chances: Float64Array.of(1) },
    );
    const isOpen = evidence.some(({ states }) => states.length > 1);
    yield { columns, beliefs: isOpen ? forwardBackward(evidence, backwards.ancestor) : evidence };
  }
}

/** For each set, what the daughters alone say of each column under the changes of a history. */
export const beliefsIn = (history: History): Belief[][] =>
  Array.from(
    weighedSets(history, new Backwards(history), () => false),
    ({ beliefs }) => beliefs,
  );

/** Every word at every node again, as the changes that the `known` words show make likeliest. */
export function withLikeliestWords(history: History, known = history): History {
  const backwards = new Backwards(history, known);
  const layers = new Map([0, ...history.subgroups].map((at) => [at, history.nodes[at]!.layer.slice()]));
  const isGiven = (column: number) => history.model.given[column] !== ABSENT;
  for (const { columns, beliefs } of weighedSets(history, backwards, isGiven)) {
    const sounds = beliefs.map(likeliestOf);
    if (sounds.every((sound) => sound === GAP)) continue;
    for (const [at, { column, states, below }] of columns.entries()) {
      layers.get(0)![column] = sounds[at]!;
      backwards.fill(layers, column, states, below);
    }
  }
  return history.withLayers(layers);
}
