import type { Work } from "../../../search/move.ts";
import { FAMILY } from "../../../tuning.ts";
import type { History } from "../model/history.ts";
import type { Tree } from "../tree.ts";
import type { Constraint } from "./constraint.ts";
import { commonLayer } from "./joining.ts";
import { settled, withShifts } from "./settle.ts";
import type { ShiftPrices } from "./shifts.ts";

/** The tree of a history, with other children for one node. */
function treeWith(
  { nodes }: History,
  parent: number,
  children: (subtree: (at: number) => Tree) => Tree[],
): Tree {
  const subtree = (at: number): Tree => {
    const node = nodes[at]!;
    if (at === parent) return children(subtree);
    return node.children.length > 0 ? node.children.map(subtree) : node.languages[0]!;
  };
  return subtree(0);
}

/** The history with a subgroup's children straight under its parent. */
export function dissolved(history: History, at: number): History {
  const { parent, children } = history.nodes[at]!;
  const sisters = history.nodes[parent]!.children.filter((other) => other !== at);
  return history.withTree(treeWith(history, parent, (subtree) => [...sisters, ...children].map(subtree)));
}

/** The history with two children of a node joined, and the words of both nodes revised to suit. */
function* joined(
  history: History,
  prices: ShiftPrices,
  parent: number,
  pair: readonly [number, number],
  rival: number,
): Work<History> {
  const { nodes, model } = history;
  const others = nodes[parent]!.children.filter((child) => !pair.includes(child));
  const next = history.withTree(
    treeWith(history, parent, (subtree) => [...others.map(subtree), pair.map(subtree)]),
    commonLayer(model, nodes[parent]!.layer, nodes[pair[0]]!.layer, nodes[pair[1]]!.layer),
  );
  const open = next.nodes.map(({ id }) => id === nodes[parent]!.id || !nodes.some((node) => node.id === id));
  const revised = yield* withShifts(next, prices, (node) => open[node]!);
  // Another root bears on every word, so one that comes near is given a second look.
  const isNear = parent === 0 && revised.bits < rival * (1 + FAMILY.nearMiss);
  return isNear ? yield* settled(revised, prices, 1) : revised;
}

/** The nearest-neighbour interchanges of a subgroup: the histories in which one of its children goes with a sister. */
export function* interchanges(
  history: History,
  prices: ShiftPrices,
  at: number,
  constraint?: Constraint,
): Work<History[]> {
  const { nodes } = history;
  const { parent, children } = nodes[at]!;
  const flat = dissolved(history, at);
  const placeOf = (node: number) => flat.nodes.findIndex(({ id }) => id === nodes[node]!.id);
  const found: History[] = [];
  for (const sister of nodes[parent]!.children.filter((other) => other !== at))
    for (const child of children)
      if (constraint?.allows([...nodes[sister]!.languages, ...nodes[child]!.languages]) ?? true)
        found.push(
          yield* joined(flat, prices, placeOf(parent), [placeOf(child), placeOf(sister)], history.bits),
        );
  return found.filter(({ tree }) => constraint?.isKeptBy(tree) ?? true);
}

/** Tries the interchanges of each subgroup once. Those next to the root move the root. */
export function* rearranged(start: History, prices: ShiftPrices, constraint: Constraint): Work<History> {
  let history = start;
  for (const id of start.subgroups.map((at) => start.nodes[at]!.id)) {
    const at = history.nodes.findIndex((node) => node.id === id);
    for (const other of yield* interchanges(history, prices, at, constraint))
      if (other.bits < history.bits - FAMILY.interchange) history = other;
  }
  return history;
}

/** Dissolves each subgroup that does not pay for itself, so that a split which nothing supports stays open. */
export function withoutIdleGroups(start: History, constraint: Constraint): History {
  let history = start;
  for (const id of start.subgroups.map((at) => start.nodes[at]!.id)) {
    const flat = dissolved(
      history,
      history.nodes.findIndex((node) => node.id === id),
    );
    if (flat.bits < history.bits + FAMILY.subgroup && constraint.isKeptBy(flat.tree)) history = flat;
  }
  return history;
}
