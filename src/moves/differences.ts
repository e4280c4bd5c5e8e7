import type { Derivation } from "../derivation/derivation.ts";
import type { Change } from "../learning/operation.ts";
import type { Targets } from "../objective/targets.ts";
import { type AlignmentCosts, align } from "../phonology/alignment.ts";
import type { Coded } from "../phonology/inventory.ts";
import { stressMarkOf, withoutStress } from "../phonology/stress.ts";
import type { Segment, Word } from "../phonology/word.ts";

/** One column, or two together, in which an output differs from its target. */
export interface Difference extends Change {
  readonly example: number;
  /** `k > ʔ`, without any stress that both sides share. */
  readonly name: string;
  /** For two columns, the names of each alone. */
  readonly parts: readonly string[];
}

const spelled = (word: Word) => (word.length === 0 ? "∅" : word.join(" "));

export function nameOf(from: Word, to: Word): string {
  const marks = (word: Word) => word.map(stressMarkOf).join("");
  const shown = (word: Word) => spelled(marks(from) === marks(to) ? word.map(withoutStress) : word);
  return `${shown(from)} > ${shown(to)}`;
}

/** Aligns outputs with their targets, each output once. */
export class Differences {
  private readonly known: (Map<Coded, readonly Difference[]> | undefined)[] = [];

  constructor(
    private readonly targets: Targets,
    private readonly costs: AlignmentCosts,
  ) {}

  /** What is left under a derivation, by name, in the order of the words. */
  left({ outputs, errors }: Derivation): Map<string, Difference[]> {
    const byName = new Map<string, Difference[]>();
    for (const [example, output] of outputs.entries()) {
      if (errors[example] === 0) continue;
      for (const difference of this.of(example, output)) {
        const alike = byName.get(difference.name);
        if (alike) alike.push(difference);
        else byName.set(difference.name, [difference]);
      }
    }
    return byName;
  }

  private of(example: number, output: Coded): readonly Difference[] {
    const known = this.known[example] ?? new Map<Coded, readonly Difference[]>();
    this.known[example] = known;
    if (!known.has(output))
      known.set(
        output,
        this.targets.within(example, output).flatMap((target) => this.find(example, output, target)),
      );
    return known.get(output)!;
  }

  private find(example: number, word: Coded, target: Coded): Difference[] {
    const { targets } = this;
    const { inventory } = targets;
    const columns: { start: number; end: number; from: Segment[]; to: Segment[] }[] = [];
    let at = 0;
    for (const [source, result] of align(inventory.decode(word), inventory.decode(target), this.costs)) {
      const [start, end] = [at, source === null ? at : ++at];
      const from = inventory.decode(targets.shown(word.slice(start, end)));
      if (from.length > 0 || result !== null)
        columns.push({ start, end, from, to: result === null ? [] : [result] });
    }
    const differences: Difference[] = [];
    const differs = ({ from, to }: { from: Word; to: Word }) => from[0] !== to[0];
    for (const [i, column] of columns.entries()) {
      if (differs(column))
        differences.push({ ...column, word, example, name: nameOf(column.from, column.to), parts: [] });
      const next = columns[i + 1];
      if (!next || !(differs(column) || differs(next))) continue;
      const [from, to] = [column.from.concat(next.from), column.to.concat(next.to)];
      const doubles = from.length !== to.length && new Set([...from, ...to]).size === 1;
      if (!doubles && !(differs(column) && differs(next))) continue;
      const parts = [column, next].filter(differs).map((part) => nameOf(part.from, part.to));
      differences.push({
        start: column.start,
        end: next.end,
        from,
        to,
        word,
        example,
        name: nameOf(from, to),
        parts,
      });
    }
    return differences;
  }
}
