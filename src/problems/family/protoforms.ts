import type { Ancestor } from "./ancestor.ts";
import type { Layer } from "./comparison/aligned-sets.ts";
import { ABSENT, GAP } from "./comparison/sounds.ts";
import type { Descent } from "./descent.ts";

/** The sounds that the ancestor may have had in one column, and how likely each is. */
export interface Belief {
  readonly states: readonly number[];
  readonly chances: Float64Array;
}

const STATES_AT_MOST = 8;

/** For each column its own sounds, and any proto-sound that gives them all elsewhere, though no daughter kept it here. */
function statesIn({ ancestor: { sets, layer } }: Descent): number[][] {
  const size = sets.sounds.segments.length;
  const counts = new Map<number, number>();
  const key = (language: number, from: number, to: number) => (language * size + from) * size + to;
  for (const [at, column] of sets.columns.entries())
    for (let language = 0; language < sets.daughters; language++) {
      const seen = key(language, layer[at]!, column[language]!);
      if (column[language] !== ABSENT) counts.set(seen, (counts.get(seen) ?? 0) + 1);
    }
  const inventory = [...new Set(layer)];
  return sets.columns.map((column, at) => {
    const gives = (from: number) =>
      column.every(
        (to, language) =>
          to === ABSENT || language >= sets.daughters || counts.get(key(language, from, to))! > 1,
      );
    const own = [layer[at]!, ...sets.attested[at]!.slice(0, STATES_AT_MOST - 2)];
    return [...new Set([...own, ...inventory.filter(gives)])].slice(0, STATES_AT_MOST);
  });
}

/** Weighs the states of a word's columns together, by the ancestor's sound sequences, forwards and backwards. */
function weighed(evidence: readonly Belief[], ancestor: Ancestor): Belief[] {
  const chance = (previous: number, state: number) =>
    state === GAP ? 1 : ancestor.chanceAfter(previous, state);
  const add = (sums: Map<number, number>, key: number, value: number) =>
    sums.set(key, (sums.get(key) ?? 0) + value);
  const forward = [new Map([[GAP, 1]])];
  for (const { states, chances } of evidence) {
    const next = new Map<number, number>();
    for (const [previous, weight] of forward.at(-1)!)
      for (const [x, state] of states.entries())
        add(next, state || previous, weight * chance(previous, state) * chances[x]!);
    const most = Math.max(...next.values());
    forward.push(new Map([...next].map(([last, weight]) => [last, weight / most])));
  }
  let backward = new Map([...forward.at(-1)!.keys()].map((last) => [last, ancestor.chanceAfter(last, GAP)]));
  const beliefs: Belief[] = [];
  for (let at = evidence.length - 1; at >= 0; at--) {
    const { states, chances } = evidence[at]!;
    const [earlier, shares] = [new Map<number, number>(), new Float64Array(states.length)];
    for (const [previous, weight] of forward[at]!)
      for (const [x, state] of states.entries()) {
        const onward = chance(previous, state) * chances[x]! * backward.get(state || previous)!;
        add(earlier, previous, onward);
        shares[x]! += weight * onward;
      }
    const total = shares.reduce((sum, share) => sum + share);
    beliefs.push({ states, chances: shares.map((share) => share / total) });
    backward = new Map([...earlier].map(([last, weight]) => [last, weight / total]));
  }
  return beliefs.reverse();
}

/** What the daughters say of each column, under the changes of a descent. With `isOpen`, other columns stay as they are. */
export function beliefsIn(descent: Descent, isOpen: (column: number) => boolean = () => true): Belief[] {
  const { ancestor } = descent;
  const { sets, layer } = ancestor;
  const evidence = statesIn(descent).map((all, column): Belief => {
    const states = isOpen(column) ? all : [layer[column]!];
    const chances = states.length > 1 ? descent.below(column, states, true)[0] : undefined;
    return { states, chances: chances ?? new Float64Array(states.length).fill(1) };
  });
  return sets.starts.slice(1).flatMap((end, set) => {
    const own = evidence.slice(sets.starts[set], end);
    return own.some(({ states }) => states.length > 1) ? weighed(own, ancestor) : own;
  });
}

export const likeliestIn = (beliefs: readonly Belief[]): Layer =>
  Int16Array.from(beliefs, ({ states, chances }) => states[chances.indexOf(Math.max(...chances))]!);
