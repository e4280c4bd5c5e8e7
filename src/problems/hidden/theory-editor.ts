import { LRUCache } from "lru-cache";
import { Catalogue } from "../../learning/catalogue.ts";
import { MORPHEME_BOUNDARY } from "../../phonology/word.ts";
import { PriceList } from "../../prior/price.ts";
import { remember } from "../../remember.ts";
import { printRule } from "../../rules/print.ts";
import type { Rule } from "../../rules/rule.ts";
import type { SearchSettings } from "../../search/settings.ts";
import { Alternations } from "./alternations.ts";
import type { Entries, HiddenForms, Theory } from "./hidden-forms.ts";
import { forLivingRules } from "./living-prior.ts";
import { rulesFor } from "./new-rules.ts";
import { type Opportunity, Survey } from "./survey.ts";
import { cheapest, meritOf, type Shortlist, shortlistOf, TheoryScorer } from "./theory.ts";

/** Makes one theory from another by small edits. */
export class TheoryEditor {
  readonly scorer: TheoryScorer;
  readonly alternations: Alternations;
  readonly catalogue: Catalogue;
  private readonly theories = new LRUCache<string, Theory>({ max: 500 });
  private readonly surveys = new LRUCache<string, Survey>({ max: 60 });
  private readonly grown = new LRUCache<string, Theory[]>({ max: 500 });
  private readonly rules = new Map<string, Rule>();
  private readonly names = new WeakMap<Rule, string>();

  constructor(hidden: HiddenForms, { grammar, rulePrice }: Pick<SearchSettings, "grammar" | "rulePrice">) {
    const segments = [...new Set(hidden.cells.flatMap((cell) => cell.surface))].sort();
    const prices = new PriceList(forLivingRules(grammar), [...segments, MORPHEME_BOUNDARY]);
    this.scorer = new TheoryScorer(hidden, prices, rulePrice);
    this.catalogue = new Catalogue(hidden.inventory, prices);
    this.alternations = new Alternations(this.catalogue);
  }

  nameOf(rule: Rule): string {
    if (!this.names.has(rule)) this.names.set(rule, printRule(rule));
    return this.names.get(rule)!;
  }

  /** Its rules are one object for each law that can be written, so they can be compared by identity. */
  theory(rules: readonly Rule[], entries: Entries): Theory {
    return remember(this.theories, this.keyOf(rules, entries), () =>
      this.scorer.theory(
        rules.map((rule) => this.interned(rule)),
        entries,
      ),
    );
  }

  survey(theory: Theory): Survey {
    const key = this.keyOf(theory.rules, theory.entries);
    return remember(this.surveys, key, () => new Survey(this.scorer, this.alternations, theory));
  }

  distinct(theories: readonly Theory[]): Theory[] {
    return [
      ...new Map(theories.map((theory) => [this.keyOf(theory.rules, theory.entries), theory])).values(),
    ];
  }

  /** The cheapest of the theories, and the one that is the step of most merit from `base`. */
  finalists(theories: readonly Theory[], base: Theory): Theory[] {
    if (theories.length === 0) return [];
    const bits = this.scorer.ruleBits(base.rules);
    const merit = ({ cost, rules }: Theory) => meritOf(base.cost - cost, this.scorer.ruleBits(rules) - bits);
    const plainest = theories.reduce((best, theory) => (merit(theory) > merit(best) + 1e-9 ? theory : best));
    return [...new Set([cheapest(theories), plainest])];
  }

  /**
   * The cheapest and the plainest theory that add one rule for a opportunity, with the lexicon revised to suit.
   * None of them merely says again what the `known` theory says.
   */
  grow(base: Theory, opportunity: Opportunity, appendOnly: boolean, known?: Theory): Theory[] {
    const key = `${this.keyOf(base.rules, base.entries)} ${opportunity.id} ${appendOnly} ${known && this.keyOf(known.rules, known.entries)}`;
    return remember(this.grown, key, () => {
      const { scorer } = this;
      const stems = this.survey(base).stemsFor(opportunity);
      const shortlist = shortlistOf(base.stems, stems);
      const entries = { ...base.entries, ...opportunity.revised };
      const tried = new Map<Rule, Theory[]>();
      const attempt = (rule: Rule, at: number) => {
        const theories = tried.get(rule) ?? [];
        theories[at] ??= scorer.theory(base.rules.toSpliced(at, 0, rule), entries, shortlist);
        tried.set(rule, theories);
      };
      // Of two places that do equally well, the later is taken.
      const finalists = () =>
        this.finalists(
          [...tried.values()]
            .flatMap((theories) => theories.filter(Boolean).reverse())
            .filter((theory) => !(known && this.restates(theory, known))),
          base,
        );
      for (const { rule, at } of rulesFor(
        opportunity.process,
        { ...base, entries, stems },
        this,
        appendOnly,
      )) {
        const interned = this.interned(rule);
        if (!base.rules.includes(interned)) attempt(interned, at);
      }
      for (const { rules } of appendOnly ? [] : finalists())
        for (let at = base.rules.length; at >= 0; at--) attempt(rules.find((rule) => tried.has(rule))!, at);
      return finalists().map((theory) => {
        const settled = this.settle(theory, [base.entries], shortlist);
        return appendOnly ? settled : this.prune(settled, base.rules);
      });
    });
  }

  /** Takes each change of an entry that lowers the cost, among its rivals and its values in `others`. */
  settle(start: Theory, others: readonly Entries[] = [], stems: Shortlist = []): Theory {
    let theory = this.theory(start.rules, start.entries);
    for (;;) {
      const shortlist = theory.stems.map((stem, row) => [...new Set([stem, ...(stems[row] ?? [])])]);
      const changes = this.scorer.hidden.rivals(theory).map(({ key, value }) => [key, value] as const);
      let best = theory;
      for (const [key, value] of [...others.flatMap((entries) => Object.entries(entries)), ...changes])
        if (best.entries[key] !== value)
          best = cheapest([
            best,
            this.scorer.theory(best.rules, { ...best.entries, [key]: value }, shortlist),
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
    const shortlist = shortlistOf(theory.stems);
    const best = cheapest([
      theory,
      ...orders.map((rules) => this.scorer.theory(rules, theory.entries, shortlist)),
    ]);
    return this.theory(best.rules, best.entries);
  }

  /** Drops those of the `old` laws that no longer pay. */
  private prune(start: Theory, old: readonly Rule[]): Theory {
    let theory = start;
    for (const rule of old) {
      const rules = theory.rules.filter((other) => other !== rule);
      if (this.scorer.theory(rules, theory.entries, shortlistOf(theory.stems)).cost < theory.cost)
        theory = cheapest([theory, this.theory(rules, theory.entries)]);
    }
    return theory;
  }

  private restates(theory: Theory, known: Theory): boolean {
    const lexiconBits = ({ cost, rules }: Theory) => cost - this.scorer.ruleBits(rules);
    return theory.cost > known.cost - 1e-7 && Math.abs(lexiconBits(theory) - lexiconBits(known)) < 1e-7;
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
