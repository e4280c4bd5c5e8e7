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
import { inOrderOfEntry, type Stratum, stratumNamed } from "../rules/stratum.ts";

/** One row under a cascade, in whichever of its spellings and layers comes out best. */
export interface DerivedRow {
  readonly pair: Pair;
  readonly protoform: Coded;
  /** Absent for an inherited word. */
  readonly stratum?: Stratum;
  /** The position of the first law that it met. */
  readonly entry: number;
  /** The laws of its stratum that change it, and its form after each. */
  readonly adaptations: readonly { readonly law: number; readonly form: Coded }[];
  /** The laws before its entry that would have changed it. */
  readonly missed: readonly number[];
  /** The other layers through which it comes as near to its reflex. */
  readonly alike: readonly Stratum[];
  /** The form before each law, and last the outcome. Until it enters, a loan has the form in which it will. */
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
  readonly strata: readonly Stratum[];
  readonly rows: readonly DerivedRow[];
  /** Writes a law in the list's own letters. */
  readonly print: (rule: Rule) => string;
  private readonly shownForms = new Map<Coded, Coded>();
  private readonly adaptations: ReadonlyMap<Stratum, readonly CompiledRule[]>;

  /** A row goes through the layer that it names, or else the nearest. `strays` are put in none. */
  constructor(
    readonly rules: readonly Rule[],
    readonly pairs: readonly Pair[],
    readonly reading: Reading,
    strata: readonly Stratum[] = [],
    strays?: ReadonlySet<Pair>,
  ) {
    this.print = lawPrinter(reading);
    this.inventory = new Inventory(reading);
    const compiled = (laws: readonly Rule[]) => laws.map((rule) => compileRule(rule, this.inventory));
    this.laws = compiled(rules);
    this.strata = inOrderOfEntry(strata);
    this.adaptations = new Map(strata.map((stratum) => [stratum, compiled(stratum.laws)]));
    this.rows = pairs.map((pair) => this.derive(pair, strays?.has(pair) ?? false));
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
    for (let law = Math.max(at, row.entry); law < this.laws.length; law++) {
      if (current === row.forms[law]) return row.output;
      current = this.laws[law]!.apply(current);
    }
    return this.shown(current);
  }

  /** How much further from the row's reflex `output` is than the cascade's own. */
  lossFrom(row: DerivedRow, output: Coded): number {
    return nearest(output, row.reflexes) - row.distance;
  }

  /** Of the layers that fit alike, the inherited words come first, and then the others as they entered. */
  private derive(pair: Pair, isStray: boolean): DerivedRow {
    const inherited = this.through(pair);
    if (pair.stratum !== undefined) {
      const named = stratumNamed(this.strata, pair.stratum);
      return named ? this.through(pair, named) : inherited;
    }
    if (pair.aside || isStray || this.strata.length === 0) return inherited;
    const ways = [inherited, ...this.strata.map((stratum) => this.through(pair, stratum))];
    const least = Math.min(...ways.map((way) => way.distance));
    const [best, ...alike] = ways.filter((way) => way.distance === least);
    return { ...best!, alike: alike.map(({ stratum }) => stratum!) };
  }

  /** A form before each law, and last the outcome. It waits unchanged until the law `from`. */
  private run(laws: readonly CompiledRule[], form: Coded, from = 0) {
    const forms = [form];
    const applied: number[] = [];
    for (const [at, law] of laws.entries()) {
      forms.push(at < from ? form : law.apply(forms[at]!));
      if (forms[at + 1]!.length > MAX_DERIVED_SEGMENTS)
        throw new InputError(
          `${laws === this.laws ? `law ${at + 1}` : "a law of adaptation"} makes a word of over ${MAX_DERIVED_SEGMENTS} segments`,
        );
      if (forms[at + 1] !== forms[at]) applied.push(at);
    }
    return { forms, applied };
  }

  private through(pair: Pair, stratum?: Stratum): DerivedRow {
    const { inventory, laws } = this;
    const protoforms = [pair.protoform, ...(pair.otherProtoforms ?? [])].map((word) =>
      inventory.encode(word),
    );
    const reflexes = [pair.reflex, ...(pair.otherReflexes ?? [])].map((word) =>
      this.shown(inventory.encode(word)),
    );
    const startDistance = Math.min(...protoforms.map((form) => nearest(this.shown(form), reflexes)));
    const entry = stratum?.entersAfter ?? 0;
    const variants = protoforms.map((protoform): DerivedRow => {
      const own = this.run(stratum ? this.adaptations.get(stratum)! : [], protoform);
      const { forms, applied } = this.run(laws, own.forms.at(-1)!, entry);
      const output = this.shown(forms.at(-1)!);
      const least = nearest(output, reflexes);
      return {
        pair,
        protoform,
        stratum,
        entry,
        adaptations: own.applied.map((law) => ({ law, form: own.forms[law + 1]! })),
        missed: stratum ? this.run(laws, protoform).applied.filter((law) => law < entry) : [],
        alike: [],
        forms,
        applied,
        output,
        reflex: reflexes.find((candidate) => distance(output, candidate) === least)!,
        distance: least,
        startDistance,
        reflexes,
      };
    });
    return variants.reduce((best, variant) => (variant.distance < best.distance ? variant : best));
  }
}
