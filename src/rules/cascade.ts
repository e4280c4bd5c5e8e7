import { InputError } from "../input-error.ts";
import type { Conventions } from "../phonology/inventory.ts";
import { type Coded, Inventory } from "../phonology/inventory.ts";
import type { Word } from "../phonology/word.ts";
import { compileRule } from "./engine.ts";
import type { Rule } from "./rule.ts";

/** A few laws that each double a word would otherwise fill the memory. */
export const MAX_DERIVED_SEGMENTS = 10_000;

export interface Cascade {
  apply(word: Word): Word;
  /** The word after each law in turn. */
  derive(word: Word): Word[];
}

/** Readies laws for many words. */
export function compileCascade(rules: readonly Rule[], conventions?: Conventions): Cascade {
  const inventory = new Inventory(conventions);
  const laws = rules.map((rule) => compileRule(rule, inventory));

  function run(word: Word, stages?: Coded[]): Coded {
    let form = inventory.encode(word);
    for (let at = 0; at < laws.length; at++) {
      form = laws[at]!.apply(form);
      if (form.length > MAX_DERIVED_SEGMENTS)
        throw new InputError(`law ${at + 1} makes a word of over ${MAX_DERIVED_SEGMENTS} segments`);
      stages?.push(form);
    }
    return form;
  }

  return {
    apply: (word) => inventory.decode(run(word)),
    derive(word) {
      const stages: Coded[] = [];
      run(word, stages);
      return stages.map((form) => inventory.decode(form));
    },
  };
}

/** For one word. `compileCascade` is much faster for many. */
export const applyCascade = (rules: readonly Rule[], word: Word, conventions?: Conventions): Word =>
  compileCascade(rules, conventions).apply(word);

export const applyRule = (rule: Rule, word: Word, conventions?: Conventions): Word =>
  applyCascade([rule], word, conventions);
