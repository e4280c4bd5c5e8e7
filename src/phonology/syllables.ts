import { AT } from "./feature-vector.ts";
import { isVowel, vectorOf } from "./features.ts";
import { stressMarkOf } from "./stress.ts";
import { isTone } from "./tones.ts";
import type { Segment, Word } from "./word.ts";
import { isMark, SYLLABLE_DOT, spaced } from "./word.ts";

export type Role = "onset" | "coda";

export const SYLLABLE_PROPERTIES = ["open", "heavy", "stressed"] as const;
export type SyllableProperty = (typeof SYLLABLE_PROPERTIES)[number];

/** The first consonant of the onset, the first vowel, the last consonant of the coda, and the tone. */
export const SYLLABLE_PARTS = ["initial", "vowel", "final", "tone"] as const;
export type SyllablePart = (typeof SYLLABLE_PARTS)[number];

export type Syllable = Readonly<
  Record<SyllableProperty, boolean> & Record<SyllablePart, Segment | undefined>
>;

export interface Syllabified {
  readonly syllables: readonly Syllable[];
  /** For each index of the word, the number of its syllable. A mark goes with the sound before it. */
  readonly numbers: readonly number[];
  readonly roles: readonly (Role | undefined)[];
  /** For the gap before each index, and the one after the last, whether a syllable begins or ends there. */
  readonly edges: readonly boolean[];
}

/** The clusters that can begin a syllable, each with spaces between its segments. Null leaves it to sonority. */
export type Onsets = readonly string[] | null;

function sonority(consonant: Segment): number {
  const vector = vectorOf(consonant);
  if (vector[AT.son] !== 1) return 0;
  return vector[AT.cons] === -1 ? 3 : vector[AT.cont] === 1 ? 2 : 1;
}

/** A nasal is too near a stop, and a liquid too near a nasal, to follow it in an onset. Any consonant takes a glide. */
const canFollow = (first: Segment, second: Segment) =>
  sonority(second) === 3 ? sonority(first) < 3 : sonority(second) === 2 && sonority(first) === 0;

const rises = (cluster: Word, follows = canFollow) =>
  cluster.every((consonant, at) => at === 0 || follows(cluster[at - 1]!, consonant));

/** The clusters that begin these words and rise in sonority. The s of `st` can begin a word, but closes a syllable. */
export function onsetsOf(words: readonly Word[]): string[] {
  const onsets = new Set<string>();
  for (const word of words) {
    const sounds = word.filter((segment) => !isMark(segment));
    const cluster = sounds.slice(0, Math.max(0, sounds.findIndex(isVowel)));
    for (let from = 0; from < cluster.length - 1; from++)
      if (rises(cluster.slice(from), (a, b) => sonority(a) < sonority(b)))
        onsets.add(spaced(cluster.slice(from)));
  }
  return [...onsets].sort();
}

/** The onsets of two or more of these consonants. Each is a list of places, with the consonants that can fill them. */
export function clustersAmong(consonants: readonly Segment[], onsets: Onsets): Segment[][][] {
  const having = (...levels: number[]) => consonants.filter((each) => levels.includes(sonority(each)));
  const clusters = onsets
    ? onsets.map((onset) => onset.split(" ").map((one) => consonants.filter((each) => each === one)))
    : [
        [having(0, 1, 2), having(3)],
        [having(0), having(2)],
        [having(0), having(2), having(3)],
      ];
  return clusters.filter((places) => places.every(({ length }) => length > 0));
}

/** Where the second of two nuclei begins its syllable, given the indexes of what stands between them. */
function divide(word: Word, between: readonly number[], nucleus: number, onsets: Onsets): number {
  if (between.length === 1 && !isMark(word[between[0]!]!) && !isTone(word[between[0]!]!)) return between[0]!;
  const dots = between.filter((at) => word[at] === SYLLABLE_DOT);
  const after = dots.length === 1 ? dots[0]! : (between.findLast((at) => isTone(word[at]!)) ?? -1);
  const consonants = between.filter((at) => at > after && !isMark(word[at]!));
  const isOnset = (cluster: Word) =>
    dots.length === 1 || cluster.length === 1 || (onsets ? onsets.includes(spaced(cluster)) : rises(cluster));
  return consonants.find((_, i) => isOnset(consonants.slice(i).map((at) => word[at]!))) ?? nucleus;
}

/** The index at which each syllable but the first begins. */
function beginnings(word: Word, onsets: Onsets): number[] {
  // Dots and tones show where syllables end, so in such a word two vowels together are one nucleus.
  const divided = word.some((segment) => segment === SYLLABLE_DOT || isTone(segment));
  const starts: number[] = [];
  let between: number[] | undefined;
  word.forEach((segment, at) => {
    if (!isVowel(segment)) between?.push(at);
    else {
      if (between && (between.length > 0 || !divided)) starts.push(divide(word, between, at, onsets));
      between = [];
    }
  });
  return starts;
}

const isLong = (segment: Segment) => vectorOf(segment)[AT.long] === 1;

/** Follows the word's dots and tones, and elsewhere gives each vowel the longest onset that is allowed. */
export function syllabify(word: Word, onsets: Onsets = null): Syllabified {
  const starts = [0, ...beginnings(word, onsets)];
  const numbers: number[] = [];
  const roles: (Role | undefined)[] = [];
  const syllables = starts.map((start, number): Syllable => {
    const end = starts[number + 1] ?? word.length;
    const parts = { onset: [] as Segment[], coda: [] as Segment[], nucleus: [] as Segment[] };
    let tone: Segment | undefined;
    for (const segment of word.slice(start, end)) {
      let role: Role | undefined;
      if (isVowel(segment)) parts.nucleus.push(segment);
      else if (isTone(segment)) tone ??= segment;
      else if (!isMark(segment)) role = parts.nucleus.length > 0 ? "coda" : "onset";
      if (role) parts[role].push(segment);
      roles.push(role);
      numbers.push(number);
    }
    const { onset, nucleus, coda } = parts;
    // The first half of a long consonant closes the syllable before it.
    const open = coda.length === 0 && !(end < word.length && !isVowel(word[end]!) && isLong(word[end]!));
    const longNucleus =
      nucleus.length > 1 || nucleus.some((vowel) => isLong(vowel) || vectorOf(vowel)[AT.diphthong] === 1);
    return {
      open,
      heavy: !open || longNucleus,
      stressed: nucleus.some((vowel) => stressMarkOf(vowel) !== ""),
      initial: onset[0],
      vowel: nucleus[0],
      final: coda.at(-1),
      tone,
    };
  });
  const edges = new Array<boolean>(word.length + 1).fill(false);
  const firstSound = word.findIndex((segment) => !isMark(segment));
  for (const start of [firstSound, ...starts.slice(1), word.length])
    for (let gap = start; gap === start || (gap >= 0 && isMark(word[gap]!)); gap--) edges[gap] = true;
  return { syllables, numbers, roles, edges };
}
