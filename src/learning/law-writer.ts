import { LRUCache } from "lru-cache";
import { compiled } from "../derivation/derivation.ts";
import type { Coded } from "../phonology/inventory.ts";
import type { Rewriting } from "../prior/price.ts";
import { remember } from "../remember.ts";
import type { CompiledRule } from "../rules/engine.ts";
import { printRule } from "../rules/print.ts";
import type { Rule } from "../rules/rule.ts";
import type { Catalogue, Test } from "./catalogue.ts";
import { conditionsFor, type Operation, plainOperations, ruleFor } from "./operation.ts";
import { type Conditions, keyOf, TARGET, withCondition } from "./slots.ts";

/** Writes laws from their parts. The same parts give the same object, so a law is compiled and priced once. */
export class LawWriter {
  private readonly rules = new LRUCache<string, Rule>({ max: 50_000 });
  private readonly operations = new Map<string, readonly Operation[]>();
  private readonly rewritings = new WeakMap<Rule, Rewriting>();
  private readonly names = new WeakMap<Rule, string>();
  private readonly templates = new Map<string, Rule>();
  private readonly targetPrices = new Map<string, (number | undefined)[]>();

  constructor(
    readonly catalogue: Catalogue,
    readonly shown: (form: Coded) => Coded,
  ) {}

  rule(operation: Operation, conditions: Conditions): Rule {
    return remember(this.rules, keyOf(conditions) + operation.key, () =>
      ruleFor(operation, conditions, this.catalogue),
    );
  }

  print(rule: Rule): string {
    return remember(this.names, rule, () => printRule(rule));
  }

  /** A name for an operation on sounds of one kind, such as `C > [+voice]`. */
  nameOf(operation: Operation, from: Coded): string {
    const { catalogue } = this;
    const kind = from === "" ? undefined : [catalogue.kindOf(from.charCodeAt(0)) ?? catalogue.any];
    return this.print(this.rule(operation, withCondition(conditionsFor(operation, catalogue), TARGET, kind)));
  }

  /** The operation as a law that applies wherever it can. */
  template(operation: Operation): CompiledRule {
    const { catalogue } = this;
    return compiled(
      remember(this.templates, operation.key, () =>
        this.rule(operation, conditionsFor(operation, catalogue)),
      ),
      catalogue.inventory,
    );
  }

  /** The operations that would make a change wherever it stood. */
  operationsFor(from: Coded, to: Coded): readonly Operation[] {
    const { catalogue } = this;
    return remember(this.operations, `${from}\uffff${to}`, () =>
      plainOperations(catalogue.inventory.decode(from), catalogue.inventory.decode(to), catalogue),
    );
  }

  /** The price of an operation on some sounds, and what the prior is told of it. */
  rewriting(operation: Operation, target: readonly Test[] | undefined) {
    const conditions = withCondition(conditionsFor(operation, this.catalogue), TARGET, target);
    const rule = this.rule(operation, conditions);
    return remember(this.rewritings, rule, () => this.catalogue.prices.rewritingOf(rule));
  }

  /** The price of an operation with each test as its target. */
  targetBits(operation: Operation): (test: Test) => number {
    const known = remember(this.targetPrices, operation.key, () => []);
    return (test) => {
      known[test.index] ??= this.rewriting(operation, [test]).bits;
      return known[test.index]!;
    };
  }
}
