import { groupBy, tally } from "../../../grouping.ts";
import { remember } from "../../../remember.ts";
import { FAMILY } from "../../../tuning.ts";
import { ABSENT, GAP } from "../comparison/sounds.ts";
import type { Layer } from "../model/aligned-sets.ts";
import { type Change, changesIn, outcomesOf } from "../model/changes.ts";
import { FEWEST } from "../model/environments.ts";
import type { History } from "../model/history.ts";

/**
 * One sound for another in many columns, at some nodes. That moves a change to another branch, reverses it, or renames,
 * splits or merges proto-sounds.
 */
export interface Shift {
  readonly nodes: readonly number[];
  readonly columns: readonly number[];
  readonly from: number;
  readonly to: number;
}

/** Many branches may have one change, and suggest much the same shift. */
const MOST_TRIES = 3;

function layersAfter({ nodes }: History, shift: Shift): Map<number, Layer> {
  const { columns, from, to } = shift;
  return new Map(
    shift.nodes.map((at) => {
      const layer = nodes[at]!.layer.slice();
      for (const column of columns) if (layer[column] === from) layer[column] = to;
      return [at, layer];
    }),
  );
}

export const shifted = (history: History, shift: Shift): History =>
  history.withLayers(layersAfter(history, shift));

/** The sounds whose outcomes a shift alters, each with the node that its branch leads to. */
function touchedBy({ nodes }: History, shift: Shift): { at: number; source: number }[] {
  const { columns, from, to } = shift;
  return nodes.flatMap(({ parent, layer }, at) => {
    const sources = shift.nodes.includes(parent) ? [from, to] : [];
    if (at > 0 && shift.nodes.includes(at))
      for (const column of columns) {
        const source = nodes[parent]!.layer[column]!;
        if (layer[column] === from && !sources.includes(source)) sources.push(source);
      }
    return sources.map((source) => ({ at, source }));
  });
}

/** Prices shifts roughly and quickly: it leaves aside that their sounds are the environments of others. */
export class ShiftPrices {
  private readonly known = new Map<string, number>();

  /** What a shift adds to the cost. It is priced again only once the changes that it alters cost something else. */
  of(history: History, shift: Shift): number {
    const { model, nodes } = history;
    const touched = touchedBy(history, shift);
    const before = touched.reduce((sum, { at, source }) => sum + history.changesTo(at).bitsOf(source), 0);
    const key = [
      ...shift.nodes.map((at) => nodes[at]!.id),
      shift.from,
      shift.to,
      shift.columns.length,
      before.toFixed(2),
    ];
    return remember(this.known, key.join(" "), () => {
      const layers = layersAfter(history, shift);
      const layerOf = (at: number) => layers.get(at) ?? nodes[at]!.layer;
      let bits = model.rootBits(layerOf(0)) - model.rootBits(history.root);
      for (const [at, own] of groupBy(touched, ({ at }) => at)) {
        const changes = history.changesTo(at);
        const [above, below] = [layerOf(nodes[at]!.parent), layerOf(at)];
        const others = own.map(
          ({ source }) => [source, outcomesOf(model, source, above, below, changes.around)] as const,
        );
        bits += changes.bitsWith(new Map(others)) - changes.bits;
      }
      return bits;
    });
  }
}

/** The nodes above one, from its parent to the root. */
export function pathAbove({ nodes }: History, at: number): number[] {
  const path: number[] = [];
  for (let node = nodes[at]!.parent; node >= 0; node = nodes[node]!.parent) path.push(node);
  return path;
}

/** The ways to take one change off its branch: it came earlier or later, or its result is the older sound. */
function* shiftsOf(
  history: History,
  at: number,
  { from, to, columns }: Change,
  isOpen: (node: number) => boolean,
): Generator<Shift> {
  const { model, nodes, root } = history;
  const { sets, given, prices } = model;
  if (nodes[at]!.children.length > 0 && isOpen(at)) yield { nodes: [at], columns, from: to, to: from };

  const [path, changes] = [pathAbove(history, at), history.changesTo(at)];
  for (const [height, top] of path.entries()) {
    if (!isOpen(top)) return;
    if (height > 1 && top > 0) continue;
    const { layer } = nodes[top]!;
    const mayShift = (column: number) => layer[column] === from && (top > 0 || given[column] === ABSENT);
    const shown = columns.filter(mayShift);
    if (shown.length < Math.min(FEWEST, columns.length)) return;
    // A subgroup's change must be seen in more than one of its branches.
    const sisters = nodes[top]!.children.filter((child) => child !== (path[height - 1] ?? at));
    const isShared = (column: number) => sisters.some((child) => nodes[child]!.layer[column] !== from);
    if (top > 0 && 2 * shown.filter(isShared).length < shown.length) continue;
    const around = model.environments.around(layer);
    // Where the branch lacks the word, its law or its sisters tell what it would show.
    const all = [...shown];
    for (let column = 0; column < layer.length; column++)
      if (layer[column] === from && changes.below[column] === ABSENT && mayShift(column))
        if (sets.attested[column]!.includes(to) || changes.at(from, column, around).usual === to)
          all.push(column);
    const own = path.slice(0, height + 1);
    yield { nodes: own, columns: all, from, to };
    if (top > 0) continue;
    if (from === GAP || changes.outcomes[from]!.total < columns.length + FEWEST) continue;
    const irregular = shown.filter((column) => {
      const outcomes = changes.at(from, column);
      return (
        outcomes.usual !== to || outcomes.countOf(from) >= Math.max(FEWEST, FAMILY.recurrent * outcomes.total)
      );
    });
    if (irregular.length < FEWEST) continue;
    const reflexes = tally(irregular.flatMap((column) => sets.attested[column]!));
    const others = [...reflexes].flatMap(([sound, count]) =>
      2 * count > irregular.length && sound > GAP && sound !== from && sound !== to ? sound : [],
    );
    const covers = [from, to].flatMap((sound) => (root.includes(sound) && prices.covers[sound]) || []);
    for (const third of [...others, ...covers]) yield { nodes: own, columns: irregular, from, to: third };
  }
}

/** The shifts of some nodes that the changes on their branches suggest, those of the commonest changes first. */
export function* shiftsIn(now: () => History, isOpen: (node: number) => boolean): Generator<Shift> {
  const fewest = Math.max(FEWEST, FAMILY.rareChange * now().root.length);
  const changes = now().nodes.flatMap(({ parent }, at) =>
    at > 0 && (isOpen(at) || isOpen(parent))
      ? changesIn(now().nodes[parent]!.layer, now().nodes[at]!.layer).flatMap((change) =>
          change.columns.length < fewest ? [] : { at, ...change },
        )
      : [],
  );
  const tries = new Map<string, number>();
  for (const { at, from, to, columns } of changes.sort((a, b) => b.columns.length - a.columns.length)) {
    const history = now();
    const { above, below } = history.changesTo(at);
    const left = columns.filter((column) => above[column] === from && below[column] === to);
    if (left.length < fewest) continue;
    for (const shift of shiftsOf(history, at, { from, to, columns: left }, isOpen)) {
      const key = `${shift.nodes.includes(0) || shift.nodes.at(-1)} ${shift.from} ${shift.to}`;
      if (tries.set(key, (tries.get(key) ?? 0) + 1).get(key)! > MOST_TRIES) continue;
      yield shift;
      if (now() !== history) break;
    }
  }
}
