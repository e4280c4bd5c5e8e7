import { featureDistance, hasFeatures, isKnown, isVowel } from "../../../phonology/features.ts";
import { isTone } from "../../../phonology/tones.ts";
import { MORPHEME_BOUNDARY, type Segment } from "../../../phonology/word.ts";
import { ABSENT, type Column, GAP, type Row, type Sounds } from "./sounds.ts";

/** How many sightings of a sound weigh as much as what phonetics expects of it. */
const PRIOR_WEIGHT = 5;
/** How often a sound faces a gap, before anything is known. */
const GAP_RATE = 0.1;

const isGlide = (segment: Segment) => hasFeatures(segment, { syl: false, cons: false, son: true });
const isGlottal = (segment: Segment) => hasFeatures(segment, { glottal: true });

/** How much more often than by chance two sounds face each other in cognates, going by phonetics alone. */
export function affinity(a: Segment, b: Segment): number {
  if (a === b) return isTone(a) ? 4 : isVowel(a) ? 6 : 12;
  if (a === MORPHEME_BOUNDARY || b === MORPHEME_BOUNDARY || isTone(a) !== isTone(b)) return 1e-5;
  if (isTone(a)) return 3;
  if (!isKnown(a) || !isKnown(b)) return isVowel(a) || isVowel(b) ? 0.1 : 0.5;
  const distance = featureDistance(a, b);
  if (isVowel(a) && isVowel(b)) return 0.4 + 4 * Math.exp(-9 * distance);
  if (isVowel(a) || isVowel(b)) return isGlide(a) || isGlide(b) ? 8 * Math.exp(-7 * distance) : 0.01;
  return (isGlottal(a) || isGlottal(b) ? 0.5 : 0.15) + 8 * Math.exp(-9 * distance);
}

/**
 * The log odds that a sound of one language and a sound of another continue one sound, against their meeting
 * by chance. They are learned from alignments, so a regular correspondence scores well however unlike its sounds.
 */
export class PairScores {
  /** Each language's own sounds, and its gap, have a slot: `slots[language][sound]`. */
  private readonly slots: Int32Array[];
  private readonly owners: { language: number; sound: number; share: number }[] = [];
  private readonly counts: Float32Array;
  /** How often a slot was seen while a language was there to face it. */
  private readonly seen: Float32Array;
  private readonly scores: Float32Array;

  constructor(
    readonly sounds: Sounds,
    rows: readonly Row[],
    alignments: readonly (readonly Column[])[] = [],
  ) {
    this.slots = Array.from(rows[0] ?? [], (_, language) => this.slotsOf(language, rows));
    const [size, languages] = [this.owners.length, this.slots.length];
    this.counts = new Float32Array(size * size);
    this.seen = new Float32Array(size * languages);
    this.scores = new Float32Array(size * size).fill(Number.NaN);
    for (const column of alignments.flat())
      for (let a = 0; a < languages; a++) {
        if (column[a]! <= GAP) continue;
        const slot = this.slots[a]![column[a]!]!;
        for (let b = 0; b < languages; b++) {
          if (column[b] === ABSENT) continue;
          this.counts[slot * size + this.slots[b]![column[b]!]!]!++;
          this.seen[slot * languages + b]!++;
        }
      }
  }

  get languages(): number {
    return this.slots.length;
  }

  /** A sound that the language has not shown so far is scored as its likest own. */
  slotOf(language: number, sound: number): number {
    const slot = this.slots[language]![sound] ?? -1;
    if (slot >= 0) return slot;
    const { segments } = this.sounds;
    const likeness = (other: number) => (other === GAP ? 0 : affinity(segments[sound]!, segments[other]!));
    const own = [...this.slots[language]!.keys()].filter((other) => this.slots[language]![other]! >= 0);
    return this.slots[language]![
      own.reduce((best, other) => (likeness(other) > likeness(best) ? other : best))
    ]!;
  }

  between(a: number, b: number): number {
    const at = a * this.owners.length + b;
    if (Number.isNaN(this.scores[at]))
      this.scores[at] = this.owners[a]!.sound === GAP ? this.estimate(b, a) : this.estimate(a, b);
    return this.scores[at]!;
  }

  private slotsOf(language: number, rows: readonly Row[]): Int32Array {
    const counts = new Int32Array(this.sounds.segments.length);
    for (const row of rows) for (const sound of row[language] ?? []) counts[sound]!++;
    const total = counts.reduce((sum, count) => sum + count, 0);
    // In a short list every sound is rarer than it looks.
    return counts.map((count, sound) =>
      count > 0 || sound === GAP
        ? this.owners.push({ language, sound, share: (count + 1) / (total + 25) }) - 1
        : -1,
    );
  }

  private estimate(a: number, b: number): number {
    const [x, y] = [this.owners[a]!, this.owners[b]!];
    if (x.sound === GAP) return 0;
    const languages = this.slots.length;
    // The first sighting is left out, or every alignment would be its own evidence.
    const met = Math.max(0, this.counts[a * this.owners.length + b]! - 1);
    const seen = this.seen[a * languages + y.language]!;
    if (y.sound === GAP) return Math.log((met + PRIOR_WEIGHT * GAP_RATE) / (seen + PRIOR_WEIGHT));
    const byChance = (seen * y.share + this.seen[b * languages + x.language]! * x.share) / 2;
    const weight = (PRIOR_WEIGHT * (x.share + y.share)) / 2;
    const expected = affinity(this.sounds.segments[x.sound]!, this.sounds.segments[y.sound]!);
    return Math.log((met + weight * expected) / (byChance + weight));
  }
}
