import { tally } from "../../../grouping.ts";
import type { Word } from "../../../phonology/word.ts";
import { FAMILY } from "../../../tuning.ts";
import { changeCost } from "./change-cost.ts";
import { Environments } from "./environments.ts";
import { irregularShare } from "./irregularity.ts";
import { ABSENT, type Column, type Sounds } from "./sounds.ts";
/** The sound of one language, attested or reconstructed, in every column of every set. */
export type Layer = Int16Array;

/** All the cognate sets of a family, aligned, with their columns in one long row. */
export class AlignedSets {
  readonly columns: readonly Column[];
  /** Where each set's columns begin, and last where they all end. */
  readonly starts: readonly number[];
  readonly layers: readonly Layer[];
  /** For each column the sounds that its daughters have, the commonest first. Of two as common, the likelier source of the rest is first. */
  readonly attested: readonly (readonly number[])[];
  readonly environments: Environments;

  /** Languages past the `daughters`, such as a given ancestor, have a layer and are not counted as attested. */
  constructor(
    readonly sounds: Sounds,
    alignments: readonly (readonly Column[])[],
    readonly daughters: number,
    /** For each set, the daughters of which it is not known whether they have the word. */
    private readonly unknown: readonly (readonly number[])[] = [],
  ) {
    this.columns = alignments.flat();
    const starts = [0];
    for (const { length } of alignments) starts.push(starts.at(-1)! + length);
    this.starts = starts;
    this.layers = Array.from(this.columns[0] ?? [], (_, language) =>
      Int16Array.from(this.columns, (column) => column[language]!),
    );
    const { segments } = sounds;
    this.attested = this.columns.map((column) => {
      const own = [...column.subarray(0, daughters)].filter((sound) => sound !== ABSENT);
      const costFrom = (from: number) =>
        own.reduce((sum, to) => sum + changeCost(segments[from]!, segments[to]!, "vowel", "vowel"), 0);
      return [...tally(own)]
        .sort(([a, m], [b, n]) => n - m || costFrom(a) - costFrom(b))
        .map(([sound]) => sound);
    });
    this.environments = new Environments(
      sounds.segments,
      -FAMILY.irregular * Math.log(irregularShare(this.columns, daughters)),
    );
  }

  get count(): number {
    return this.starts.length - 1;
  }

  /** One set's part of a layer. */
  partOf(layer: Layer, set: number): Layer {
    return layer.subarray(this.starts[set], this.starts[set + 1]);
  }

  wordOf(layer: Layer, set: number): Word {
    return this.sounds.decode([...this.partOf(layer, set)]);
  }

  isUnknown(languages: readonly number[], set: number): boolean {
    const unknown = this.unknown[set];
    return (
      Boolean(unknown?.length && languages.length) &&
      languages.every((language) => unknown!.includes(language))
    );
  }

  has(layer: Layer, set: number): boolean {
    return this.starts[set]! < this.starts[set + 1]! && layer[this.starts[set]!] !== ABSENT;
  }
}
