import { tally } from "../../../grouping.ts";
import type { Word } from "../../../phonology/word.ts";
import { ABSENT, type Column, GAP, type Sounds } from "../comparison/sounds.ts";

/** In a layer, what stands after each word. */
export const END = -2;

/**
 * The words of one language, attested or reconstructed, in one long row: for each set its columns, and then END. All
 * of those are ABSENT where it lacks the word. A layer is never changed once others have it.
 */
export type Layer = Int16Array;

/** All the cognate sets of a family, aligned. */
export class AlignedSets {
  /** Where each set's columns begin, and last where a further set would. */
  readonly starts: readonly number[];
  readonly layers: readonly Layer[];
  /** For each column its set, and the sounds that its daughters have, the commonest first. END has none. */
  readonly setOf: Int32Array;
  readonly attested: readonly (readonly number[])[];
  /** Of the daughters that have any sound there, the share that have each of those. */
  readonly shares: readonly (readonly number[])[];
  /** By what share of the daughters that have the word those with nothing there outnumber the others, if they do. */
  readonly emptiness: readonly number[];

  /** Languages past the `daughters`, such as a given ancestor, have a layer and are not counted as attested. */
  constructor(
    readonly sounds: Sounds,
    private readonly alignments: readonly (readonly Column[])[],
    readonly daughters: number,
    /** For each set, the daughters of which it is not known whether they have the word. */
    private readonly unknown: readonly (readonly number[])[] = [],
  ) {
    // The first place is left empty, so that every word has something before it.
    const starts = [1];
    for (const { length } of alignments) starts.push(starts.at(-1)! + length + 1);
    this.starts = starts;
    this.setOf = new Int32Array(starts.at(-1)!);
    const languages = Math.max(daughters, alignments.find(({ length }) => length > 0)?.[0]?.length ?? 0);
    this.layers = Array.from({ length: languages }, () => new Int16Array(this.setOf.length).fill(ABSENT));
    for (const [set, columns] of alignments.entries()) {
      this.setOf.fill(set, starts[set], starts[set + 1]);
      for (const [language, layer] of this.layers.entries())
        if (columns.length > 0 && columns[0]![language] !== ABSENT)
          layer.set([...columns.map((column) => column[language]!), END], starts[set]);
    }
    const columns = Array.from(this.setOf, (_, column) => {
      const reflexes = this.reflexesAt(column).filter((sound) => sound > ABSENT);
      return { reflexes, sounded: reflexes.filter((sound) => sound !== GAP).length };
    });
    const tallies = columns.map(({ reflexes, sounded }) =>
      [...tally(reflexes)]
        .map(([sound, count]) => ({ sound, share: sound === GAP ? 0 : count / sounded }))
        .sort((a, b) => b.share - a.share),
    );
    this.emptiness = columns.map(({ reflexes, sounded }) =>
      Math.max(0, 1 - (2 * sounded) / (reflexes.length || 1)),
    );
    this.attested = tallies.map((own) => own.map(({ sound }) => sound));
    this.shares = tallies.map((own) => own.map(({ share }) => share));
  }

  /** The same columns, as if some words had never been asked for. */
  without(words: readonly { readonly set: number; readonly language: number }[]): AlignedSets {
    const [alignments, unknown] = [[...this.alignments], [...this.unknown]];
    for (const { set, language } of words) {
      alignments[set] = alignments[set]!.map((column) => column.with(language, ABSENT));
      unknown[set] = [...(unknown[set] ?? []), language];
    }
    return new AlignedSets(this.sounds, alignments, this.daughters, unknown);
  }

  /** A layer with no word. */
  blank(): Layer {
    return new Int16Array(this.setOf.length).fill(ABSENT);
  }

  get count(): number {
    return this.starts.length - 1;
  }

  reflexesAt(column: number): number[] {
    return this.layers.slice(0, this.daughters).map((layer) => layer[column]!);
  }

  columnsOf(set: number): number[] {
    const start = this.starts[set]!;
    return Array.from({ length: this.starts[set + 1]! - start - 1 }, (_, at) => start + at);
  }

  /** One set's part of a layer. */
  partOf(layer: Layer, set: number): number[] {
    return [...layer.subarray(this.starts[set], this.starts[set + 1]! - 1)];
  }

  wordOf(layer: Layer, set: number): Word {
    return this.sounds.decode(this.partOf(layer, set));
  }

  isUnknown(languages: readonly number[], set: number): boolean {
    const unknown = this.unknown[set];
    return Boolean(unknown?.length) && languages.every((language) => unknown!.includes(language));
  }

  has(layer: Layer, set: number): boolean {
    return layer[this.starts[set]!] !== ABSENT;
  }
}
