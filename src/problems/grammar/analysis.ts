import { compiled } from "../../derivation/derivation.ts";
import { type Coded, Inventory } from "../../phonology/inventory.ts";
import type { Segment, Word } from "../../phonology/word.ts";
import type { Grammar } from "../../prior/grammar.ts";
import { PriceList } from "../../prior/price.ts";
import type { Context, Output, Rule } from "../../rules/rule.ts";
import { type Hypothesis, rulesOf } from "../../search/hypothesis.ts";
import type { SyllabifiedForm } from "./syllables.ts";

/** Sizes in symbols, as Ellis et al. count them in S3.4. Each symbol makes a grammar or a word e times less likely. */
const SYMBOLS = {
  insertion: 2,
  /** Each segment that a rule names. In the lexicon one costs 1. */
  constant: 2,
  /** A word that the grammar cannot derive is listed whole, and marked. The paper allows none. */
  exception: 10,
} as const;

/** A hypothesis as this task reads it. Its lexicon holds the affixes, and each stem follows from the rest. */
export interface Theory {
  readonly rules: readonly Rule[];
  readonly prefix: Word;
  readonly suffix: Word;
}

export const theoryOf = (hypothesis: Hypothesis): Theory => ({
  rules: rulesOf(hypothesis),
  prefix: (hypothesis.lexicon.prefix ?? []) as Word,
  suffix: (hypothesis.lexicon.suffix ?? []) as Word,
});

export interface Parse {
  /** None for an exception. */
  readonly stem: Coded | undefined;
  /** What the word takes to write down, given the grammar. */
  readonly symbols: number;
}

/** A word as a grammar builds it: each place of the stem by its number, and what the grammar adds. */
export type Frame = readonly (number | Segment)[];

/** Stands for a place of the stem. No segment that is read holds a tab. */
const PLACE = "\t";

/** Undoes grammars on words, and measures both. To the rule engine a syllable is one segment. */
export class Analyst {
  readonly inventory = new Inventory();
  private readonly lengths = new Map<Segment, number>();
  private readonly prices: { readonly with: PriceList; readonly without: PriceList };

  constructor(
    private readonly syllables: boolean,
    grammar: Grammar,
  ) {
    this.prices = { with: new PriceList(grammar), without: new PriceList({ ...grammar, prior: undefined }) };
  }

  encode(word: SyllabifiedForm): Coded {
    if (!this.syllables) return this.inventory.encode(word.flat());
    for (const syllable of word) this.lengths.set(syllable.join(""), syllable.length);
    return this.inventory.encode(word.map((syllable) => syllable.join("")));
  }

  derive({ rules, prefix, suffix }: Theory, stem: Coded): { underlying: Coded; surface: Coded } {
    const underlying = this.inventory.encode(prefix) + stem + this.inventory.encode(suffix);
    const surface = rules.reduce((form, rule) => compiled(rule, this.inventory).apply(form), underlying);
    return { underlying, surface };
  }

  frameOf(theory: Theory, stemLength: number): Frame {
    const stem = this.inventory.encode(Array.from({ length: stemLength }, (_, place) => PLACE + place));
    const built = this.inventory.decode(this.derive(theory, stem).surface);
    return built.map((unit) => (unit.startsWith(PLACE) ? Number(unit) : unit));
  }

  /** The shorter forms from which a rule makes this one, at one site. */
  undo(rule: Rule, form: Coded): Coded[] {
    const law = compiled(rule, this.inventory);
    const added = rule.change.length;
    const found = new Set<Coded>();
    for (let at = 0; at + added <= form.length && added < form.length; at++) {
      const shorter = form.slice(0, at) + form.slice(at + added);
      if (law.apply(shorter) === form) found.add(shorter);
    }
    return [...found];
  }

  /** The forms from which the rules make a word. */
  underlyingForms(rules: readonly Rule[], word: Coded): Coded[] {
    const sources = (rule: Rule, form: Coded) => [
      ...this.undo(rule, form),
      ...(compiled(rule, this.inventory).apply(form) === form ? [form] : []),
    ];
    return rules.reduceRight(
      (forms, rule) => [...new Set(forms.flatMap((form) => sources(rule, form)))],
      [word],
    );
  }

  parse({ rules, prefix, suffix }: Theory, word: Coded): Parse {
    const [before, after] = [this.inventory.encode(prefix), this.inventory.encode(suffix)];
    const stems = this.underlyingForms(rules, word)
      .filter(
        (form) =>
          form.length > before.length + after.length && form.startsWith(before) && form.endsWith(after),
      )
      .map((form) => form.slice(before.length, form.length - after.length));
    const lengthOf = (form: Coded) => this.lengthOf(this.inventory.decode(form));
    const [stem] = stems.sort((a, b) => lengthOf(a) - lengthOf(b));
    return { stem, symbols: stem === undefined ? lengthOf(word) + SYMBOLS.exception : lengthOf(stem) };
  }

  sizeOf({ rules, prefix, suffix }: Theory): number {
    return rules.reduce((sum, rule) => sum + this.ofRule(rule), this.lengthOf([...prefix, ...suffix]));
  }

  /** In segments. */
  private lengthOf(units: Word): number {
    return units.reduce((sum, unit) => sum + (this.lengths.get(unit) ?? 1), 0);
  }

  /** A learned prior takes the same share off a rule's symbols as it does off its bits. */
  private ofRule(rule: Rule): number {
    const named = (segment: Segment) => SYMBOLS.constant * this.lengthOf([segment]);
    const ofOutput = (output: Output) => (output.kind === "segment" ? named(output.segment) : 1);
    const ofPlace = ({ anyOf, repeat }: Context) =>
      anyOf.reduce(
        (sum, sound) =>
          sum +
          (sound.kind === "segment" ? named(sound.segment) : 1) +
          (sound.kind === "class" ? Object.keys(sound.features).length : 0),
        Number(anyOf.length > 1) + Number(repeat !== undefined),
      );
    const parts = [...rule.change.map(ofOutput), ...[...rule.left, ...rule.right].map(ofPlace)];
    const symbols = parts.reduce((sum, each) => sum + each, SYMBOLS.insertion);
    return symbols * (this.prices.with.ofRule(rule) / this.prices.without.ofRule(rule));
  }
}
