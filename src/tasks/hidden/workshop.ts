import { printRule } from "../../rules/print.ts";
import type { Rule } from "../../rules/rule.ts";
import { Catalogue } from "../../search/catalogue.ts";
import { compiled } from "../../search/derivation.ts";
import { learnEnvironments, withCondition } from "../../search/environment.ts";
import { conditionsFor, ruleFor } from "../../search/operation.ts";
import type { SearchSettings } from "../../search/settings.ts";
import { TARGET } from "../../search/slots.ts";
import { Alternations } from "./alternations.ts";
import type { Entries, HiddenForms } from "./hidden-forms.ts";
import { NaturalPrices, SURCHARGE } from "./naturalness.ts";
import { Scales } from "./sites.ts";
import { type Hope, Survey } from "./survey.ts";
import { cheapest, Judge, type Shortlist, shortlistOf, type Theory } from "./theory.ts";

const ENVIRONMENTS = 4;
const BEAM = 3;
/** How many of an operation's rules are worth a full revision of the lexicon. */
const FINALISTS = 2;
/** Theories and surveys are dropped after this many, since any of them can be made again. */
const REMEMBERED = 200;

function remember<T>(known: Map<string, T>, key: string, make: () => T): T {
  if (!known.has(key)) {
    if (known.size >= REMEMBERED) known.delete(known.keys().next().value!);
    known.set(key, make());
  }
  return known.get(key)!;
}

/** Makes one theory from another by small edits. */
export class Workshop {
  readonly judge: Judge;
  readonly alternations: Alternations;
  private readonly catalogue: Catalogue;
  private readonly theories = new Map<string, Theory>();
  private readonly surveys = new Map<string, Survey>();
  private readonly rules = new Map<string, Rule>();
  private readonly names = new WeakMap<Rule, string>();

  constructor(hidden: HiddenForms, { grammar, rulePrice }: Pick<SearchSettings, "grammar" | "rulePrice">) {
    const segments = [...new Set(hidden.cells.flatMap((cell) => cell.surface))].sort();
    const prices = new NaturalPrices(grammar, segments);
    this.judge = new Judge(hidden, prices, rulePrice);
    this.catalogue = new Catalogue(hidden.inventory, segments, prices);
    this.alternations = new Alternations(this.catalogue);
  }

  nameOf(rule: Rule): string {
    if (!this.names.has(rule)) this.names.set(rule, printRule(rule));
    return this.names.get(rule)!;
  }

  /** Its rules are one object for each law that can be written, so they can be compared by identity. */
  theory(rules: readonly Rule[], entries: Entries): Theory {
    return remember(this.theories, this.keyOf(rules, entries), () =>
      this.judge.theory(
        rules.map((rule) => this.interned(rule)),
        entries,
      ),
    );
  }

  survey(theory: Theory): Survey {
    const key = this.keyOf(theory.rules, theory.entries);
    return remember(this.surveys, key, () => new Survey(this.judge, this.alternations, theory));
  }

  /** The best theories that add one rule for a hope, each with the lexicon revised to suit it. */
  grow(base: Theory, hope: Hope, appendOnly: boolean): Theory[] {
    const { judge } = this;
    const stems = this.survey(base).stemsFor(hope);
    const shortlist = shortlistOf(base.stems, stems);
    const entries = { ...base.entries, ...hope.revised };
    const finalists: Theory[] = [];
    const grown = this.cascadesFor({ ...base, entries, stems }, hope, appendOnly)
      .map((rules) => judge.theory(rules, entries, shortlist))
      .sort((a, b) => a.cost - b.cost);
    for (const theory of grown) {
      const twin = finalists.some(({ rules }) => rules.every((rule) => theory.rules.includes(rule)));
      if (!twin && finalists.push(theory) === FINALISTS) break;
    }
    return finalists.map((theory) => {
      const settled = this.settle(theory, [base.entries], shortlist);
      return appendOnly ? settled : this.prune(settled, base.rules);
    });
  }

  /** Takes each change of an entry that lowers the cost, among its rivals and its values in `others`. */
  settle(start: Theory, others: readonly Entries[] = [], stems: Shortlist = []): Theory {
    let theory = this.theory(start.rules, start.entries);
    for (;;) {
      const shortlist = theory.stems.map((stem, row) => [...new Set([stem, ...(stems[row] ?? [])])]);
      const changes = this.judge.hidden.rivals(theory).map(({ key, value }) => [key, value] as const);
      let best = theory;
      for (const [key, value] of [...others.flatMap((entries) => Object.entries(entries)), ...changes])
        if (best.entries[key] !== value)
          best = cheapest([
            best,
            this.judge.theory(best.rules, { ...best.entries, [key]: value }, shortlist),
          ]);
      const next = cheapest([theory, this.theory(best.rules, best.entries)]);
      if (next === theory) return theory;
      theory = next;
    }
  }

  /** The cheapest theory in which one law stands elsewhere. */
  move(theory: Theory, at: number): Theory {
    const others = theory.rules.toSpliced(at, 1);
    const orders = theory.rules.map((_, to) => others.toSpliced(to, 0, theory.rules[at]!));
    return cheapest([theory, ...orders.map((rules) => this.theory(rules, theory.entries))]);
  }

  /** Drops those of the `old` laws that no longer pay. */
  private prune(start: Theory, old: readonly Rule[]): Theory {
    let theory = start;
    for (const rule of old) {
      const rules = theory.rules.filter((other) => other !== rule);
      if (this.judge.theory(rules, theory.entries, shortlistOf(theory.stems)).cost < theory.cost)
        theory = cheapest([theory, this.theory(rules, theory.entries)]);
    }
    return theory;
  }

  /** Learns the operation's environment at each place in the cascade, the last place first. */
  private cascadesFor(
    hoped: Omit<Theory, "cost">,
    { process: operation }: Hope,
    appendOnly: boolean,
  ): Rule[][] {
    const { judge, catalogue } = this;
    const { rules } = hoped;
    const { targetKind } = operation;
    const required = conditionsFor(operation, catalogue);
    const kind = targetKind && [targetKind === "vowels" ? catalogue.vowel : catalogue.consonant];
    const widest = withCondition(required, TARGET, kind);
    const given = judge.prices.grammar.features === "none" ? required : widest;
    const open = compiled(ruleFor(operation, widest, catalogue), catalogue.inventory);
    const scales = new Scales(judge, open, judge.laws(rules), judge.stages(hoped));
    const distant = operation.rest?.length === 0 && operation.change.length > 0;
    const { listing, filler } = SURCHARGE;
    const question = {
      bit: judge.rulePrice,
      given,
      targetKind,
      distant,
      listing,
      filler,
      beam: BEAM,
      count: ENVIRONMENTS,
    };
    const cascades: Rule[][] = [];
    for (let at = rules.length; at >= (appendOnly ? rules.length : 0); at--) {
      const lists = scales.faultySites(at).filter((sites) => sites.some((site) => site.gain > 0));
      const sound = lists.length > 0 ? scales.soundSites(at) : [];
      const found = lists
        .flatMap((sites) => learnEnvironments([...sites, ...sound], catalogue, question))
        .map(({ conditions }) => this.interned(ruleFor(operation, conditions, catalogue)));
      for (const rule of new Set(found)) cascades.push(rules.toSpliced(at, 0, rule));
    }
    return cascades;
  }

  private interned(rule: Rule): Rule {
    const name = this.nameOf(rule);
    if (!this.rules.has(name)) this.rules.set(name, rule);
    return this.rules.get(name)!;
  }

  private keyOf(rules: readonly Rule[], entries: Entries): string {
    return `${rules.map((rule) => this.nameOf(rule)).join("\n")}\n${JSON.stringify(entries)}`;
  }
}
