import type { Segment, Word } from "../../../phonology/word.ts";

/** In a column of an alignment: the word has nothing here, and the language has no word at all. */
export const GAP = 0;
export const ABSENT = -1;

/** A word as the numbers of its sounds. */
export type Form = readonly number[];

/** The form of each language in one cognate set. */
export type Row = readonly (Form | undefined)[];

/** The sound of each language at one place of a cognate set. */
export type Column = Int16Array;

/** Numbers the sounds of a family from 1, in the order in which they are met. */
export class Sounds {
  readonly segments: Segment[] = [""];
  private readonly numbers = new Map<Segment, number>();

  number(segment: Segment): number {
    if (!this.numbers.has(segment)) this.numbers.set(segment, this.segments.push(segment) - 1);
    return this.numbers.get(segment)!;
  }

  encode(word: Word): Form {
    return word.map((segment) => this.number(segment));
  }

  decode(form: Form): Word {
    return form.flatMap((sound) => (sound > GAP ? this.segments[sound]! : []));
  }
}

export const languagesIn = (row: Row): number[] => row.flatMap((form, language) => (form ? language : []));
