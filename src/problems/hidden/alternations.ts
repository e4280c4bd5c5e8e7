import type { Catalogue } from "../../learning/catalogue.ts";
import {
  type Change,
  neighbourOperations,
  type Operation,
  plainOperations,
} from "../../learning/operation.ts";
import { align } from "../../phonology/alignment.ts";
import { isVowel } from "../../phonology/features.ts";
import type { Coded } from "../../phonology/inventory.ts";
import { MORPHEME_BOUNDARY, type Segment, type Word } from "../../phonology/word.ts";

/** An operation on vowels alone, or on consonants alone. One rule that did both would be two rules in disguise. */
export interface Process extends Operation {
  /** An insertion has none. */
  readonly targetKind?: "vowels" | "consonants";
}

/** One segment of a form that should be another, go, or come, with the processes that would see to it. */
export interface Alternation {
  readonly from: Segment | null;
  readonly to: Segment | null;
  /** `b → p` */
  readonly label: string;
  readonly processes: readonly Process[];
}

/** Compares forms with what they should be. Alternations and processes that are equal are the same object. */
export class Alternations {
  private readonly compared = new Map<string, readonly Alternation[]>();
  private readonly alternations = new Map<string, Alternation>();
  private readonly processes = new Map<string, Process>();
  private readonly plain = new Map<string, Process[]>();

  constructor(private readonly catalogue: Catalogue) {}

  /** `wanted` has no boundaries. */
  between(form: Coded, wanted: Coded): readonly Alternation[] {
    const key = `${form}\uffff${wanted}`;
    let found = this.compared.get(key);
    if (!found) {
      found = this.compare(form, wanted);
      this.compared.set(key, found);
    }
    return found;
  }

  /** The operation, for sounds of the same kind as `target`. */
  process(operation: Operation, target: Segment | null | undefined): Process {
    const targetKind = target ? (isVowel(target) ? "vowels" : "consonants") : undefined;
    const key = `${targetKind ?? "gaps"} ${operation.key}`;
    if (!this.processes.has(key)) this.processes.set(key, { ...operation, key, targetKind });
    return this.processes.get(key)!;
  }

  private compare(word: Coded, wanted: Coded): Alternation[] {
    const { inventory } = this.catalogue;
    const segments = inventory.decode(word);
    const places = segments.flatMap((segment, at) => (segment === MORPHEME_BOUNDARY ? [] : at));
    const columns = align(
      places.map((at) => segments[at]!),
      inventory.decode(wanted),
    );
    let passed = 0;
    return columns.flatMap(([from, to], i) => {
      const start = places[from === null ? passed : passed++] ?? word.length;
      if (from === to) return [];
      const [before, after] = [from === null ? [] : [from], to === null ? [] : [to]];
      const change: Change = { word, start, end: start + before.length, from: before, to: after };
      const copying = neighbourOperations(change, this.catalogue).map((operation) =>
        this.process(operation, from),
      );
      const processes = [...this.plainly([[from, to]]), ...copying];
      // Two neighbours may fuse or change places, and one of two like segments may go.
      for (const pair of [columns.slice(Math.max(i - 1, 0), i + 1), columns.slice(i, i + 2)]) {
        const [first, second] = pair;
        if (!first?.[0] || !second?.[0]) continue;
        const [fuses, swaps] = [!first[1] !== !second[1], first[0] === second[1] && first[1] === second[0]];
        const both = first[0] !== first[1] && second[0] !== second[1];
        if (swaps || (fuses && (both || first[0] === second[0]))) processes.push(...this.plainly(pair));
      }
      return this.alternation(from, to, [...new Set(processes)]);
    });
  }

  private plainly(columns: readonly (readonly (Segment | null)[])[]): Process[] {
    const [from, to] = [0, 1].map((side): Word => columns.flatMap((column) => column[side] ?? []));
    const key = `${from} ${to}`;
    if (!this.plain.has(key))
      this.plain.set(
        key,
        plainOperations(from!, to!, this.catalogue).map((operation) => this.process(operation, from![0])),
      );
    return this.plain.get(key)!;
  }

  private alternation(from: Segment | null, to: Segment | null, processes: readonly Process[]): Alternation {
    const label = `${from ?? "∅"} → ${to ?? "∅"}`;
    const key = label + processes.map((process) => process.key).join();
    if (!this.alternations.has(key)) this.alternations.set(key, { from, to, label, processes });
    return this.alternations.get(key)!;
  }
}
