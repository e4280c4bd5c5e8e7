import { distance } from "fastest-levenshtein";
import { featureDistance, isVowel } from "../../phonology/features.ts";
import type { Coded, Inventory } from "../../phonology/inventory.ts";
import type { Segment, Word } from "../../phonology/word.ts";
import { MORPHEME_BOUNDARY } from "../../phonology/word.ts";

/** A near miss costs less than a far one, but is still a miss. */
const substitutionCost = (from: Segment, to: Segment) =>
  isVowel(from) === isVowel(to) ? Math.min(1, 0.8 + featureDistance(from, to)) : 1.3;

/** The attested forms, and how far a derived form is from each. */
export class Surfaces {
  readonly forms: readonly Coded[];
  private readonly boundary: Coded;
  private readonly alphabet: readonly Segment[];
  /** For each segment, what it costs to turn it into each segment of the attested forms. */
  private readonly costs: (Float64Array | undefined)[] = [];
  private readonly row: Float64Array;

  constructor(
    private readonly inventory: Inventory,
    forms: readonly Word[],
  ) {
    this.forms = forms.map((form) => inventory.encode(form));
    this.boundary = inventory.encode([MORPHEME_BOUNDARY]);
    this.alphabet = [...inventory.segments];
    this.row = new Float64Array(forms.reduce((most, form) => Math.max(most, form.length), 0) + 1);
  }

  shown(form: Coded): Coded {
    return form.replaceAll(this.boundary, "");
  }

  /** The edit distance of the paper's reward. */
  distance(cell: number, form: Coded): number {
    return distance(this.shown(form), this.forms[cell]!);
  }

  /** The same, but a like sound in the place of another counts for less than a whole edit. */
  edits(cell: number, form: Coded): number {
    const { row } = this;
    const target = this.forms[cell]!;
    const boundary = this.boundary.charCodeAt(0);
    let [start, formEnd, end] = [0, form.length, target.length];
    while (start < formEnd && start < end && form.charCodeAt(start) === target.charCodeAt(start)) start++;
    while (start < formEnd && start < end && form.charCodeAt(formEnd - 1) === target.charCodeAt(end - 1)) {
      formEnd--;
      end--;
    }
    for (let j = start; j <= end; j++) row[j] = j - start;
    for (let i = start; i < formEnd; i++) {
      const code = form.charCodeAt(i);
      if (code === boundary) continue;
      const costs = this.costs[code] ?? this.costsOf(code);
      let diagonal = row[start]!;
      let left = diagonal + 1;
      row[start] = left;
      for (let j = start; j < end; j++) {
        const above = row[j + 1]!;
        left = Math.min(diagonal + costs[target.charCodeAt(j)]!, above + 1, left + 1);
        row[j + 1] = left;
        diagonal = above;
      }
    }
    return row[end]!;
  }

  private costsOf(code: number): Float64Array {
    const from = this.inventory.segments[code]!;
    this.costs[code] = Float64Array.from(this.alphabet, (to) =>
      to === from ? 0 : substitutionCost(from, to),
    );
    return this.costs[code];
  }
}
