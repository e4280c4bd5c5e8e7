import { compiled, derive } from "../../derivation/derivation.ts";
import type { Coded } from "../../phonology/inventory.ts";
import type { PriceList } from "../../prior/price.ts";
import type { CompiledRule } from "../../rules/engine.ts";
import type { Rule } from "../../rules/rule.ts";
import { LEXICON_BITS } from "../../tuning.ts";
import type { Entries, HiddenForms, Morphology, Theory } from "./hidden-forms.ts";
import { Surfaces } from "./surfaces.ts";

/**
 * What a step gains for each bit that it adds to the rules, by which the search chooses its way. By gain alone,
 * a tortuous rule that mends a few more forms by accident would come before the plain one, and leave the rest
 * beyond any rule. Of steps that lose, the least loss is best.
 */
export const meritOf = (gain: number, bits: number): number =>
  gain > 0 ? gain / (Math.max(bits, 0) + 2) : gain;

/** The stems to choose from, for each row. */
export type Shortlist = readonly (readonly Coded[])[];

const EDITS_IN_FULL = 2;
const EDITS_AT_MOST = 3;

export const faultBits = (error: number): number =>
  error > 0 ? LEXICON_BITS.irregular + LEXICON_BITS.correction * error : 0;

/** Measures theories. Stems are never guessed at: every cascade is judged with the best that it allows. */
export class TheoryScorer {
  readonly surfaces: Surfaces;
  /** The cells of each row. */
  readonly rows: readonly (readonly number[])[];

  private readonly known = new WeakMap<Morphology, Map<Coded, number>[]>();

  constructor(
    readonly hidden: HiddenForms,
    readonly prices: PriceList,
    /** What one bit of a rule costs. */
    readonly rulePrice: number,
  ) {
    const { inventory, cells } = hidden;
    this.surfaces = new Surfaces(
      inventory,
      cells.map(({ surface }) => surface),
    );
    const rows: number[][] = [];
    for (const [cell, { row }] of cells.entries()) rows[row] = [...(rows[row] ?? []), cell];
    this.rows = rows;
  }

  laws(rules: readonly Rule[]): CompiledRule[] {
    return rules.map((rule) => compiled(rule, this.hidden.inventory));
  }

  /** How far a form is from a cell's. Past a few edits it is simply another word, and no rule gains by nearing it. */
  error(cell: number, form: Coded): number {
    const edits = this.surfaces.edits(cell, form);
    return edits <= EDITS_IN_FULL ? edits : Math.min(EDITS_AT_MOST, (edits + EDITS_IN_FULL) / 2);
  }

  ruleBits(rules: readonly Rule[]): number {
    return rules.reduce((sum, rule) => sum + this.rulePrice * this.prices.ofRule(rule), 0);
  }

  /** With a shortlist this is quick, and the cost an upper bound. */
  theory(rules: readonly Rule[], entries: Entries, shortlist?: Shortlist): Theory {
    const laws = this.laws(rules);
    const morphology = this.hidden.under(entries);
    let cost = this.ruleBits(rules) + morphology.bits;
    const stems = this.rows.map((cells, row) => {
      let [best, least] = ["", Infinity];
      for (const stem of shortlist?.[row] ?? morphology.stems(row)) {
        const bits = this.stemBits(morphology, row, stem);
        let error = 0;
        for (let i = 0; i < cells.length && bits + faultBits(error) < least; i++)
          error += this.error(cells[i]!, derive(laws, morphology.underlying(cells[i]!, stem)));
        if (bits + faultBits(error) < least - 1e-9) [best, least] = [stem, bits + faultBits(error)];
      }
      cost += least;
      return best;
    });
    return { rules, entries, stems, cost };
  }

  stemBits(morphology: Morphology, row: number, stem: Coded): number {
    const rows = this.known.get(morphology) ?? [];
    if (rows.length === 0) this.known.set(morphology, rows);
    rows[row] ??= new Map();
    let bits = rows[row].get(stem);
    if (bits === undefined) {
      bits = LEXICON_BITS.segment * stem.length;
      for (const cell of this.rows[row]!)
        bits += LEXICON_BITS.departure * this.error(cell, morphology.underlying(cell, stem));
      rows[row].set(stem, bits);
    }
    return bits;
  }

  underlyingForms({ entries, stems }: Pick<Theory, "entries" | "stems">): Coded[] {
    const morphology = this.hidden.under(entries);
    return this.hidden.cells.map(({ row }, cell) => morphology.underlying(cell, stems[row]!));
  }

  /** Every cell's form before each law, and after the last. */
  stages(theory: Omit<Theory, "cost">): Coded[][] {
    const stages = [this.underlyingForms(theory)];
    for (const law of this.laws(theory.rules)) stages.push(stages.at(-1)!.map((form) => derive([law], form)));
    return stages;
  }
}

export const cheapest = <T extends { cost: number }>(theories: readonly T[]): T =>
  theories.reduce((best, theory) => (theory.cost < best.cost - 1e-9 ? theory : best));

export const shortlistOf = (...choices: readonly (readonly Coded[])[]): Shortlist =>
  choices[0]!.map((_, row) => [...new Set(choices.map((stems) => stems[row]!))]);
