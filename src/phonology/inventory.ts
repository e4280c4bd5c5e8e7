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
  /** Whether a consonant or a cluster between two vowels leaves the first syllable open. */
  private readonly opening = new Map<number | Coded, boolean>();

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

  /** Whether the syllable of the segment at an index is open. Most are told from the sounds after their vowel. */
  isOpenAt(word: Coded, at: number): boolean {
    const { kinds } = this;
    let next = at + 1;
    while (next < word.length && kinds[word.charCodeAt(next)] === "consonants") next++;
    const isSimple =
      kinds[word.charCodeAt(at)] === "vowels" &&
      (next === word.length || (next > at + 1 && kinds[word.charCodeAt(next)] === "vowels"));
    if (!isSimple) {
      const { syllables, numbers } = this.syllables(word);
      return syllables[numbers[at] ?? 0]!.open;
    }
    if (next === word.length) return next === at + 1;
    const key = next === at + 2 ? word.charCodeAt(at + 1) : word.slice(at + 1, next);
    let open = this.opening.get(key);
    if (open === undefined) {
      open = syllabify(this.decode(word.slice(at, next + 1)), this.onsets).syllables[0]!.open;
      this.opening.set(key, open);
    }
    return open;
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
