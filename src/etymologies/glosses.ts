import { tally } from "../grouping.ts";
import { remember } from "../remember.ts";

/** Chinese is written without spaces, so each character counts as a word. */
const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{M}\p{N}])+/gu;

const wordsOf = (gloss = "") => [...new Set(gloss.normalize("NFC").toLowerCase().match(WORD))];

/** Compares a meaning with those of a dictionary, by the words that their glosses share. */
export class GlossIndex {
  /** For each word of a gloss, the forms that have it. */
  private readonly forms = new Map<string, number[]>();
  /** 1 for a form without a gloss, which says nothing either way. */
  private readonly blank: Float32Array;
  private readonly glossed: number;

  /** A form has the glosses of all its homophones. */
  constructor(glosses: readonly (readonly (string | undefined)[])[]) {
    const words = glosses.map((each) => wordsOf(each.join(" ")));
    for (const [form, own] of words.entries())
      for (const word of own) remember(this.forms, word, () => []).push(form);
    this.blank = Float32Array.from(words, ({ length }) => Number(length === 0));
    this.glossed = words.filter(({ length }) => length > 0).length;
  }

  /**
   * For each form, how many times likelier its gloss is if it keeps a word of this one than if it is any of the
   * dictionary. Rare words count most, so "to" and "of" need no list. Undefined where there is nothing to compare.
   */
  overlaps(gloss: string | undefined): Float32Array | undefined {
    const words = wordsOf(gloss).sort();
    if (words.length === 0 || this.glossed === 0) return undefined;
    const total = words.reduce((sum, word) => sum + this.rarity(word), 0);
    const overlaps = this.blank.slice();
    for (const word of words) {
      const forms = this.forms.get(word) ?? [];
      for (const form of forms)
        overlaps[form]! += (this.rarity(word) / total) * (this.glossed / forms.length);
    }
    return overlaps;
  }

  has(form: number): boolean {
    return this.blank[form] === 0;
  }

  /** How many forms have each `glossRatio` with a gloss. */
  levels(gloss: string | undefined, kept: number): [ratio: number, forms: number][] {
    const shared = this.overlaps(gloss)?.filter((overlap) => overlap > 0);
    if (!shared) return [[1, this.blank.length]];
    const counts = tally([...shared]).set(0, this.blank.length - shared.length);
    return [...counts].map(([overlap, forms]) => [glossRatio(overlap, kept), forms]);
  }

  /** How much two glosses have in common, for choosing among homophones. */
  shared(gloss: string | undefined, other: string | undefined): number {
    const others = wordsOf(other);
    return wordsOf(gloss).reduce((sum, word) => sum + (others.includes(word) ? this.rarity(word) : 0), 0);
  }

  private rarity(word: string): number {
    return Math.log((this.glossed + 1) / (this.forms.get(word)?.length ?? 1));
  }
}

/** What a gloss says for a match, where a share `kept` of reflexes keep a word of their protoform's gloss. */
export const glossRatio = (overlap: number, kept: number): number => 1 - kept + kept * overlap;
