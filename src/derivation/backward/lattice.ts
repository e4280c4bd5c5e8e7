import type { Coded } from "../../phonology/inventory.ts";

/** A set of endings of words. */
export interface Node {
  /** Unique within a lattice, and higher than the ids of the nodes that it leads to. */
  readonly id: number;
  /** Whether a word may end here. */
  readonly final: boolean;
  /** In the order of their codes, one for each. */
  readonly arcs: readonly Arc[];
}

export interface Arc {
  readonly code: number;
  readonly to: Node;
}

/** A finite set of coded words, as the smallest deterministic automaton that accepts them. */
export class Lattice {
  readonly sounds = new Set<number>();
  /** The number of its arcs. */
  readonly size: number = 0;

  /** The empty set has no start. */
  constructor(readonly start?: Node) {
    const nodes = new Set(start && [start]);
    for (const { arcs } of nodes) {
      this.size += arcs.length;
      for (const { code, to } of arcs) {
        this.sounds.add(code);
        nodes.add(to);
      }
    }
  }

  has(word: Coded): boolean {
    return follow(this.start, word)?.final ?? false;
  }
}

/** Where some segments lead from a node, if anywhere. */
export function follow(from: Node | undefined, segments: Coded): Node | undefined {
  let node = from;
  for (let at = 0; node && at < segments.length; at++) {
    const code = segments.charCodeAt(at);
    node = node.arcs.find((arc) => arc.code === code)?.to;
  }
  return node;
}

/** Ids stay below this, so that two make one key. */
export const MAX_NODES = 2 ** 16;

export class LatticeTooLarge extends Error {}

/** Makes the nodes of one lattice, each set of endings once. Asked for `MAX_NODES`, it throws `LatticeTooLarge`. */
export class LatticeBuilder {
  private readonly byHash = new Map<number, Node[]>();
  private readonly unions = new Map<number, Node>();
  private count = 0;
  private requests = 0;

  /** Arcs may come in any order, and several may have one code. Undefined where there is no ending. */
  node(final: boolean, given: Arc[]): Node | undefined {
    if (!final && given.length === 0) return undefined;
    if (++this.requests === MAX_NODES) throw new LatticeTooLarge();
    const arcs: Arc[] = [];
    for (const arc of given.sort((a, b) => a.code - b.code)) {
      const last = arcs.at(-1);
      if (last?.code === arc.code)
        arcs[arcs.length - 1] = { code: arc.code, to: this.union(last.to, arc.to) };
      else arcs.push(arc);
    }
    let hash = Number(final);
    for (const { code, to } of arcs) hash = (Math.imul(hash, 1_000_003) + code * 8191 + to.id) & 0x3fffffff;
    const rivals = this.byHash.get(hash);
    const known = rivals?.find(
      (node) =>
        node.final === final &&
        node.arcs.length === arcs.length &&
        node.arcs.every(({ code, to }, at) => code === arcs[at]!.code && to === arcs[at]!.to),
    );
    if (known) return known;
    const node = { id: this.count++, final, arcs };
    if (!rivals?.push(node)) this.byHash.set(hash, [node]);
    return node;
  }

  /** The arc that begins a path through some segments, one at least, to a node. */
  path(segments: Coded, end: Node): Arc {
    const to = segments.length === 1 ? end : this.node(false, [this.path(segments.slice(1), end)])!;
    return { code: segments.charCodeAt(0), to };
  }

  private union(a: Node, b: Node): Node {
    if (a === b) return a;
    const key = Math.min(a.id, b.id) * MAX_NODES + Math.max(a.id, b.id);
    if (!this.unions.has(key)) this.unions.set(key, this.node(a.final || b.final, [...a.arcs, ...b.arcs])!);
    return this.unions.get(key)!;
  }
}

/** The words that two lattices of one inventory both have. */
export function intersection(one: Lattice, other: Lattice): Lattice {
  const builder = new LatticeBuilder();
  const made = new Map<number, Node | undefined>();
  function shared(a: Node, b: Node): Node | undefined {
    const key = a.id * MAX_NODES + b.id;
    if (!made.has(key)) {
      const arcs = a.arcs.flatMap(({ code, to }) => {
        const twin = b.arcs.find((arc) => arc.code === code);
        const rest = twin && shared(to, twin.to);
        return rest ? { code, to: rest } : [];
      });
      made.set(key, builder.node(a.final && b.final, arcs));
    }
    return made.get(key);
  }
  return new Lattice(one.start && other.start && shared(one.start, other.start));
}
