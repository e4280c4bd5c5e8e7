import type { Segment, Word } from "./word.ts";

/**
 * A word with one UTF-16 unit for each segment, its number in an Inventory. Strings compare, hash and
 * slice natively, which is most of what the search does with words.
 */
export type Coded = string;

/** Numbers segments as they are met. Nothing that is saved, or that breaks a tie, may depend on the numbers. */
export class Inventory {
  readonly segments: Segment[] = [];
  private readonly ids = new Map<Segment, number>();

  /** With `raw`, segments are bare characters: `+` is no boundary, and nothing bears stress. */
  constructor(readonly raw = false) {}

  id(segment: Segment): number {
    let id = this.ids.get(segment);
    if (id === undefined) {
      id = this.segments.push(segment) - 1;
      this.ids.set(segment, id);
    }
    return id;
  }

  encode(word: Word): Coded {
    return String.fromCharCode(...word.map((segment) => this.id(segment)));
  }

  decode(word: Coded): Segment[] {
    const segments: Segment[] = [];
    for (let i = 0; i < word.length; i++) segments.push(this.segments[word.charCodeAt(i)]!);
    return segments;
  }
}
