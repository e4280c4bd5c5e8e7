import { distance as levenshtein } from "fastest-levenshtein";
import type { AlignmentCosts } from "../phonology/alignment.ts";
import { featureDistance, isVowel } from "../phonology/features.ts";
import type { Coded, Inventory } from "../phonology/inventory.ts";
import type { Segment, Word } from "../phonology/word.ts";

export interface TargetOptions {
  /** A segment as it is compared, or nothing for one that is not, such as a boundary. */
  readonly shown: (segment: Segment) => Segment | undefined;
  /** With `graded` off, a word's error is its bare edit distance. */
  readonly graded: boolean;
  /** A word's graded error is its distance to this power. Below 1, a pair that is not cognate buys no laws. */
  readonly discount?: number;
  /** Makes the regular correspondences of the list cheaper than other substitutions. */
  readonly costs?: AlignmentCosts;
  readonly lean?: number;
  /** How much each word counts. By default 1. */
  readonly weights?: readonly number[];
}

/** A substitution costs at least this, so that a near miss is still a miss. */
const NEAREST = Number(process.env.NEAREST ?? 0.8);
const LEARNED = Number(process.env.LEARNED ?? 0.5);
const DEL = Number(process.env.LDEL ?? 0.45);
const INS = Number(process.env.LINS ?? 0.7);
const UNLIKE = Number(process.env.UNLIKE ?? 1.3);
const DISCOUNT = Number(process.env.DISCOUNT ?? 0.7);

/** What each word should become, and how far a form is from it. */
export class Targets {
  private readonly forms: readonly (readonly Coded[])[];
  private readonly alphabet: number;
  /** For each segment, what it costs to turn it into each segment of the targets; null if it is not shown. */
  private readonly costs: (Float64Array | null | undefined)[] = [];
  private readonly shownCodes: (Coded | undefined)[] = [];
  private readonly row: Float64Array;

  /** A word may have several forms, of which any will do. */
  constructor(
    readonly inventory: Inventory,
    forms: readonly (readonly Word[])[],
    private readonly options: TargetOptions,
  ) {
    this.forms = forms.map((variants) => variants.map((form) => this.shown(inventory.encode(form))));
    this.alphabet = inventory.segments.length;
    this.row = new Float64Array(this.forms.flat().reduce((most, form) => Math.max(most, form.length), 0) + 1);
  }

  get graded(): boolean {
    return this.options.graded;
  }

  shown(form: Coded): Coded {
    let shown = "";
    for (let i = 0; i < form.length; i++) shown += this.shownCode(form.charCodeAt(i));
    return shown;
  }

  /** The edit distance of the paper's reward. */
  distance(word: number, form: Coded): number {
    const shown = this.shown(form);
    return Math.min(...this.forms[word]!.map((target) => levenshtein(shown, target)));
  }

  /** What the search lowers. */
  error(word: number, form: Coded): number {
    let least = Infinity;
    for (const target of this.forms[word]!) least = Math.min(least, this.weighted(form, target));
    const { graded, weights, discount = DISCOUNT } = this.options;
    return (weights?.[word] ?? 1) * (graded ? least ** discount : least);
  }

  /** What one more edit would add to an error. */
  worthOfEdit(word: number, error: number): number {
    const { graded, weights, discount = DISCOUNT } = this.options;
    const weight = weights?.[word] ?? 1;
    if (!graded || weight === 0) return weight;
    return weight * ((error / weight) ** (1 / discount) + 1) ** discount - error;
  }

  /** The targets that a form is about as near to as any. */
  within(word: number, form: Coded): readonly Coded[] {
    const forms = this.forms[word]!;
    const least = this.weighted(form, this.nearest(word, form));
    return forms.filter((target) => this.weighted(form, target) <= least + 0.5);
  }

  nearest(word: number, form: Coded): Coded {
    return this.forms[word]!.reduce((best, target) =>
      this.weighted(form, target) < this.weighted(form, best) ? target : best,
    );
  }

  private shownCode(code: number): Coded {
    let shown = this.shownCodes[code];
    if (shown === undefined) {
      const segment = this.options.shown(this.inventory.segments[code]!);
      shown = this.inventory.encode(segment === undefined ? [] : [segment]);
      this.shownCodes[code] = shown;
    }
    return shown;
  }

  private costsOf(code: number): Float64Array | null {
    const [from] = this.inventory.decode(this.shownCode(code));
    const cost = (to: Segment) => {
      if (to === from || !this.options.graded) return Number(to !== from);
      const { costs } = this.options;
      if (costs)
        return Math.min(
          UNLIKE,
          LEARNED + (Number(process.env.SCALE ?? 1) * costs.between(costs.id(from!), costs.id(to))) / 1000,
        );
      return isVowel(to) === isVowel(from!) ? Math.min(1, NEAREST + featureDistance(from!, to)) : UNLIKE;
    };
    const costs =
      from === undefined ? null : Float64Array.from(this.inventory.segments.slice(0, this.alphabet), cost);
    this.costs[code] = costs;
    return costs;
  }

  private weighted(form: Coded, target: Coded): number {
    const { row } = this;
    const lean = this.options.graded ? (this.options.lean ?? 0) : 0;
    const [extra, missing] = [1 - Number(DEL) * lean, 1 + INS * lean];
    let [start, formEnd, end] = [0, form.length, target.length];
    while (start < formEnd && start < end && form.charCodeAt(start) === target.charCodeAt(start)) start++;
    while (start < formEnd && start < end && form.charCodeAt(formEnd - 1) === target.charCodeAt(end - 1)) {
      formEnd--;
      end--;
    }
    for (let j = start; j <= end; j++) row[j] = (j - start) * missing;
    for (let i = start; i < formEnd; i++) {
      const code = form.charCodeAt(i);
      let costs = this.costs[code];
      if (costs === undefined) costs = this.costsOf(code);
      if (costs === null) continue;
      let diagonal = row[start]!;
      let left = diagonal + extra;
      row[start] = left;
      for (let j = start; j < end; j++) {
        const above = row[j + 1]!;
        const substitution = diagonal + costs[target.charCodeAt(j)]!;
        const gap = Math.min(above + extra, left + missing);
        left = Math.min(substitution, gap);
        row[j + 1] = left;
        diagonal = above;
      }
    }
    return row[end]!;
  }
}
