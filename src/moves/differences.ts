import type { Change } from "../learning/operation.ts";
import type { Link, Reflex } from "../objective/aligner.ts";
import type { Channel } from "../objective/channel.ts";
import type { Residual } from "../objective/residual.ts";
import type { Coded } from "../phonology/inventory.ts";
import { stressMarkOf, withoutStress } from "../phonology/stress.ts";
import type { Word } from "../phonology/word.ts";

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

function withoutAffixes(links: readonly Link[], { bound = [] }: Reflex): readonly Link[] {
  const first = links.findIndex(([at]) => at >= 0);
  const past = links.findLastIndex(([at]) => at >= 0) + 1;
  return links.slice(
    first > 1 && !bound.includes("start") ? first : 0,
    links.length - past > 1 && !bound.includes("end") ? past : undefined,
  );
}

/** Aligns outputs with their targets, each output once. */
export class Differences {
  private readonly known: (Map<Coded, readonly Difference[]> | undefined)[] = [];

  constructor(private readonly channel: Channel) {}

  /** What is left under a cascade, by name, in the order of the words. */
  left(residual: Residual): Map<string, Difference[]> {
    const byName = new Map<string, Difference[]>();
    for (const [example, output] of residual.derivation.outputs.entries()) {
      if (residual.faults(example) === 0) continue;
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
    if (!known.has(output)) known.set(output, this.find(example, output));
    return known.get(output)!;
  }

  private find(example: number, word: Coded): Difference[] {
    const { inventory, shown } = this.channel.alphabet;
    const { reflex, links } = this.channel.links(example, word);
    let gap = 0;
    const columns = withoutAffixes(links, reflex).map(([at, reflexAt]) => {
      if (at >= 0) gap = at + 1;
      const from = inventory.decode(shown(word[at] ?? ""));
      return { start: at < 0 ? gap : at, end: gap, from, to: inventory.decode(reflex.form[reflexAt] ?? "") };
    });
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
