import type { Coded } from "../phonology/inventory.ts";
import type { Rule } from "../rules/rule.ts";

/** A point of a cascade at which some words enter it. It stands among the laws, as one that changes no form. */
export interface Entry extends Rule {
  /** The form in which each of the words enters. */
  readonly entering: ReadonlyMap<number, Coded>;
}

export const entryOf = (entering: Entry["entering"]): Entry => ({
  target: [{ kind: "set", members: [] }],
  change: [],
  left: [],
  right: [],
  entering,
});

export const isEntry = (rule: Rule): rule is Entry => "entering" in rule;
