import type { SegmentKind } from "./features.ts";
import { kindOfSegment } from "./features.ts";
import type { Onsets, Role, Syllabified } from "./syllables.ts";
import { syllabify } from "./syllables.ts";
import type { Segment, Word } from "./word.ts";
import { isMark } from "./word.ts";

/**
 * A word with one UTF-16 unit for each segment, its number in an Inventory. Strings compare, hash and
 * slice natively, which is most of what the search does with words.
 */
export type Coded = string;

const WORDS_REMEMBERED = 50_000;

/** What the meaning of a law depends on, besides the word. A `Reading` is one. */
export interface Conventions {
  /** Segments are bare characters: `+` is no boundary, and nothing bears stress. */
  readonly raw?: boolean;
  readonly onsets?: Onsets;
}

/** Numbers segments as they are met. Nothing that is saved, or that breaks a tie, may depend on the numbers. */
export class Inventory {
  readonly segments: Segment[] = [];
  private readonly ids = new Map<Segment, number>();
  private readonly kinds: (SegmentKind | undefined)[] = [];

  readonly raw: boolean;
  private readonly onsets: Onsets;
  private readonly syllabified = new Map<Coded, Syllabified>();

  constructor({ raw = false, onsets = null }: Conventions = {}) {
    this.raw = raw;
    this.onsets = onsets;
  }

  syllables(word: Coded): Syllabified {
    let found = this.syllabified.get(word);
    if (found === undefined) {
      if (this.syllabified.size >= WORDS_REMEMBERED) this.syllabified.clear();
      found = syllabify(this.decode(word), this.onsets);
      this.syllabified.set(word, found);
    }
    return found;
  }

  /** Most consonants stand before a vowel, and are told without dividing the word. */
  roleAt(word: Coded, at: number): Role | undefined {
    const kind = this.kinds[word.charCodeAt(at)];
    if (kind !== "consonants") return undefined;
    if (at + 1 < word.length && this.kinds[word.charCodeAt(at + 1)] === "vowels") return "onset";
    if (at + 1 === word.length && at > 0 && this.kinds[word.charCodeAt(at - 1)] === "vowels") return "coda";
    return this.syllables(word).roles[at];
  }

  id(segment: Segment): number {
    let id = this.ids.get(segment);
    if (id === undefined) {
      id = this.segments.push(segment) - 1;
      this.ids.set(segment, id);
      this.kinds.push(isMark(segment) ? undefined : kindOfSegment(segment));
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
