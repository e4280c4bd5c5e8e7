import type { Coded } from "../../phonology/inventory.ts";
import type { History, SequenceModel } from "../sequence-model.ts";
import { type Arc, Lattice, LatticeBuilder, type Node } from "./lattice.ts";

export interface PricedWord {
  readonly word: Coded;
  readonly bits: number;
}

/** A node of a lattice, reached in one state of a model. */
interface Cell {
  readonly node: Node;
  readonly history: History;
  /** Where each arc of the node leads. */
  readonly next: readonly Cell[];
  /** The bits of the cheapest way from here to the end, and from the start to here. */
  readonly toEnd: number;
  fromStart: number;
}

/** Each cell comes after all that it leads to, so the start is last. */
function trellis(start: Node, model: SequenceModel): Cell[] {
  const cells: Cell[] = [];
  const byNode = new Array<Map<History, Cell>>(start.id + 1);
  function cellAt(node: Node, history: History): Cell {
    byNode[node.id] ??= new Map();
    const known = byNode[node.id]!.get(history);
    if (known) return known;
    const next = new Array<Cell>(node.arcs.length);
    let toEnd = node.final ? history.endBits : Infinity;
    for (let at = 0; at < next.length; at++) {
      const { code, to } = node.arcs[at]!;
      next[at] = cellAt(to, history.after(code));
      toEnd = Math.min(toEnd, history.bits(code) + next[at]!.toEnd);
    }
    const cell = { node, history, next, toEnd, fromStart: Infinity };
    byNode[node.id]!.set(history, cell);
    cells.push(cell);
    return cell;
  }
  cellAt(start, model.start).fromStart = 0;
  return cells;
}

/** A lattice cut down to the `size` arcs that its likeliest words pass through, and any that tie with them. */
export function pruned(lattice: Lattice, model: SequenceModel, size: number): Lattice {
  const { start } = lattice;
  if (!start || lattice.size <= size) return lattice;
  // The bits of the cheapest word through each arc. Those of a node begin at its offset.
  const cheapest = new Float64Array(lattice.size).fill(Infinity);
  const offsets = new Int32Array(start.id + 1).fill(-1);
  let used = 0;
  for (const { node, history, next, fromStart } of trellis(start, model).reverse()) {
    if (offsets[node.id]! < 0) {
      offsets[node.id] = used;
      used += next.length;
    }
    for (let at = 0, arc = offsets[node.id]!; at < next.length; at++, arc++) {
      const cell = next[at]!;
      const bits = fromStart + history.bits(node.arcs[at]!.code);
      if (bits < cell.fromStart) cell.fromStart = bits;
      cheapest[arc] = Math.min(cheapest[arc]!, bits + cell.toEnd);
    }
  }
  const threshold = cheapest.toSorted()[size - 1]!;
  const builder = new LatticeBuilder();
  const made = new Map<Node, Node | undefined>();
  function kept(node: Node): Node | undefined {
    if (!made.has(node)) {
      const arcs: Arc[] = [];
      node.arcs.forEach(({ code, to }, at) => {
        const rest = cheapest[offsets[node.id]! + at]! <= threshold && kept(to);
        if (rest) arcs.push({ code, to: rest });
      });
      made.set(node, builder.node(node.final, arcs));
    }
    return made.get(node);
  }
  return new Lattice(kept(start));
}

/** The beginning of a word, or with no cell a whole one. */
interface Prefix extends PricedWord {
  readonly cell?: Cell;
  /** The bits of the cheapest word that begins so. */
  readonly least: number;
  readonly spelling: string;
}

/** Keeps the next prefix to extend at the end. */
function enqueue(queue: Prefix[], prefix: Prefix): void {
  let [low, high] = [0, queue.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const { least, spelling } = queue[middle]!;
    if (least > prefix.least || (least === prefix.least && spelling > prefix.spelling)) low = middle + 1;
    else high = middle;
  }
  queue.splice(low, 0, prefix);
}

/** The words of a lattice, the likeliest first, and those that tie in the order of their spelling. */
export function* likeliest({ start }: Lattice, model: SequenceModel): Generator<PricedWord> {
  if (!start) return;
  const queue: Prefix[] = [{ word: "", bits: 0, cell: trellis(start, model).at(-1), least: 0, spelling: "" }];
  for (let prefix = queue.pop(); prefix; prefix = queue.pop()) {
    const { word, bits, cell, spelling } = prefix;
    if (!cell) {
      yield { word, bits };
      continue;
    }
    const { node, history, next } = cell;
    if (node.final)
      enqueue(queue, { word, bits: bits + history.endBits, least: bits + history.endBits, spelling });
    node.arcs.forEach(({ code }, at) => {
      const longer = bits + history.bits(code);
      enqueue(queue, {
        word: word + String.fromCharCode(code),
        bits: longer,
        cell: next[at],
        least: longer + next[at]!.toEnd,
        spelling: `${spelling} ${model.inventory.segments[code]}`,
      });
    });
  }
}
