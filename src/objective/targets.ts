import { distance as levenshtein } from "fastest-levenshtein";
import type { Coded, Inventory } from "../phonology/inventory.ts";
import type { Segment, Word } from "../phonology/word.ts";
import { BARE, type Grading } from "./grading.ts";

export interface TargetOptions {
  /** A segment as it is compared, or nothing for one that is not, such as a boundary. */
  readonly shown: (segment: Segment) => Segment | undefined;
  readonly grading: Grading;
  /** How much each word counts. By default 1. */
  readonly weights?: readonly number[];
}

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
    return this.options.grading !== BARE;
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

  /** The graded distance to the nearest target. */
  gap(word: number, form: Coded): number {
    let least = Infinity;
    for (const target of this.forms[word]!) least = Math.min(least, this.weighted(form, target));
    return least;
  }

  /** What the search lowers. */
  error(word: number, form: Coded): number {
    const { grading, weights } = this.options;
    return (weights?.[word] ?? 1) * this.gap(word, form) ** grading.discount;
  }

  /** What one more edit would add to an error. */
  worthOfEdit(word: number, error: number): number {
    const {
      grading: { discount },
      weights,
    } = this.options;
    const weight = weights?.[word] ?? 1;
    return weight && weight * ((error / weight) ** (1 / discount) + 1) ** discount - error;
  }

  /** The targets that a form is about as near to as any. */
  within(word: number, form: Coded): readonly Coded[] {
    const forms = this.forms[word]!;
    const least = this.gap(word, form);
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
    const cost = (to: Segment) => (to === from ? 0 : this.options.grading.substitution(from!, to));
    const costs =
      from === undefined ? null : Float64Array.from(this.inventory.segments.slice(0, this.alphabet), cost);
    this.costs[code] = costs;
    return costs;
  }

  private weighted(form: Coded, target: Coded): number {
    const { row } = this;
    const { extra, missing } = this.options.grading;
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
