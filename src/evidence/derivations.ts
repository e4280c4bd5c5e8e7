import { distance } from "fastest-levenshtein";
import type { Pair } from "../formats/pair.ts";
import { letteredForm, type Reading, shownForm, spelledForm } from "../formats/reading.ts";
import { InputError } from "../input-error.ts";
import { type Coded, Inventory } from "../phonology/inventory.ts";
import { spaced } from "../phonology/word.ts";
import { MAX_DERIVED_SEGMENTS } from "../rules/cascade.ts";
import { type CompiledRule, compileRule } from "../rules/engine.ts";
import { lawPrinter } from "../rules/print.ts";
import type { Rule } from "../rules/rule.ts";

/** One row under a cascade, in whichever of its spellings comes out best. */
export interface DerivedRow {
  readonly pair: Pair;
  /** The form before each law, and last the outcome. */
  readonly forms: readonly Coded[];
  /** The positions of the laws that change it. */
  readonly applied: readonly number[];
  /** The outcome and the nearest reflex, as they are compared. */
  readonly output: Coded;
  readonly reflex: Coded;
  readonly distance: number;
  /** How far the row is from its reflex before any law. */
  readonly startDistance: number;
  readonly reflexes: readonly Coded[];
}

const nearest = (form: Coded, reflexes: readonly Coded[]) =>
  Math.min(...reflexes.map((reflex) => distance(form, reflex)));

/** A word list derived through a cascade, with the means to ask what a slightly different one would give. */
export class Derivations {
  readonly inventory: Inventory;
  readonly laws: readonly CompiledRule[];
  readonly rows: readonly DerivedRow[];
  /** Writes a law in the list's own letters. */
  readonly print: (rule: Rule) => string;
  private readonly shownForms = new Map<Coded, Coded>();

  constructor(
    readonly rules: readonly Rule[],
    readonly pairs: readonly Pair[],
    readonly reading: Reading,
  ) {
    this.print = lawPrinter(reading);
    this.inventory = new Inventory(reading);
    this.laws = rules.map((rule) => compileRule(rule, this.inventory));
    this.rows = pairs.map((pair) => this.derive(pair));
  }

  /** A form as it is printed and compared. */
  shown(form: Coded): Coded {
    let shown = this.shownForms.get(form);
    if (shown === undefined) {
      shown = this.inventory.encode(shownForm(this.inventory.decode(form), this.reading));
      this.shownForms.set(form, shown);
    }
    return shown;
  }

  /** A protoform, or a form on its way, in the letters of the laws. */
  lettered(form: Coded): string {
    return spaced(letteredForm(this.inventory.decode(form), this.reading));
  }

  /** An outcome in the letters of the daughter. */
  spelled(form: Coded): string {
    return spaced(spelledForm(this.inventory.decode(form), this.reading));
  }

  /** The row's output, had `form` stood before the law `at`. */
  outputFrom(row: DerivedRow, at: number, form: Coded): Coded {
    let current = form;
    for (let law = at; law < this.laws.length; law++) {
      if (current === row.forms[law]) return row.output;
      current = this.laws[law]!.apply(current);
    }
    return this.shown(current);
  }

  /** How much further from the row's reflex `output` is than the cascade's own. */
  lossFrom(row: DerivedRow, output: Coded): number {
    return nearest(output, row.reflexes) - row.distance;
  }

  private derive(pair: Pair): DerivedRow {
    const { inventory } = this;
    const protoforms = [pair.protoform, ...(pair.otherProtoforms ?? [])].map((word) =>
      inventory.encode(word),
    );
    const reflexes = [pair.reflex, ...(pair.otherReflexes ?? [])].map((word) =>
      this.shown(inventory.encode(word)),
    );
    const startDistance = Math.min(...protoforms.map((form) => nearest(this.shown(form), reflexes)));
    const variants = protoforms.map((protoform): DerivedRow => {
      const forms = [protoform];
      const applied: number[] = [];
      for (const [at, law] of this.laws.entries()) {
        forms.push(law.apply(forms[at]!));
        if (forms[at + 1]!.length > MAX_DERIVED_SEGMENTS)
          throw new InputError(`law ${at + 1} makes a word of over ${MAX_DERIVED_SEGMENTS} segments`);
        if (forms[at + 1] !== forms[at]) applied.push(at);
      }
      const output = this.shown(forms.at(-1)!);
      const least = nearest(output, reflexes);
      const reflex = reflexes.find((candidate) => distance(output, candidate) === least)!;
      return { pair, forms, applied, output, reflex, distance: least, startDistance, reflexes };
    });
    return variants.reduce((best, variant) => (variant.distance < best.distance ? variant : best));
  }
}
