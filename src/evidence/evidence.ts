import type { Pair } from "../formats/pair.ts";
import type { Reading } from "../formats/reading.ts";
import { printRule } from "../rules/print.ts";
import type { Rule } from "../rules/rule.ts";
import { type Derivation, Derivations } from "./derivations.ts";
import { type Exception, exceptionsIn, type Pattern } from "./exceptions.ts";
import { type Support, supportFor } from "./support.ts";

export interface LawEvidence extends Support {
  readonly rule: string;
}

/** One row of the list. Forms are segments joined by spaces. */
export interface WordEvidence {
  readonly protoform: string;
  /** What the laws make of the protoform. */
  readonly output: string;
  readonly reflex: string;
  /** Set where the row has several spellings. `protoform` and `reflex` are then the two that fit best. */
  readonly variants?: true;
  readonly gloss?: string;
  readonly line?: number;
  /** The laws that change it. */
  readonly laws: readonly number[];
  /** Absent where the word is derived. */
  readonly exception?: Exception;
}

/** What a word list says of a cascade. Laws and words refer to each other by index, from 0. */
export interface Evidence {
  readonly rules: string[];
  /** 1 − dist(output, reflex) / dist(protoform, reflex), each summed over the words. */
  readonly reward: number;
  /** The share of words derived exactly. */
  readonly accuracy: number;
  readonly laws: readonly LawEvidence[];
  readonly words: readonly WordEvidence[];
  readonly patterns: readonly Pattern[];
}

export const evidenceFor = (rules: readonly Rule[], pairs: readonly Pair[], reading: Reading): Evidence =>
  evidenceIn(new Derivations(rules, pairs, reading));

export function scoreIn({ rows }: Pick<Derivations, "rows">): Pick<Evidence, "reward" | "accuracy"> {
  const total = (measure: (row: Derivation) => number) => rows.reduce((sum, row) => sum + measure(row), 0);
  const [before, after] = [total((row) => row.startDistance), total((row) => row.distance)];
  return {
    reward: before === 0 ? Number(after === 0) : 1 - after / before,
    accuracy: total((row) => Number(row.distance === 0)) / (rows.length || 1),
  };
}

export function evidenceIn(derivations: Derivations): Evidence {
  const { rows } = derivations;
  const rules = derivations.rules.map((rule) => printRule(rule));
  const { exceptions, patterns, cognate } = exceptionsIn(derivations);
  return {
    rules,
    ...scoreIn(derivations),
    laws: supportFor(derivations, cognate).map((support, at) => ({ rule: rules[at]!, ...support })),
    words: rows.map(({ pair, forms, output, reflex, applied }, index) => ({
      protoform: derivations.spaced(forms[0]!),
      output: derivations.spaced(output),
      reflex: derivations.spaced(reflex),
      variants: pair.otherProtoforms?.length || pair.otherReflexes?.length ? true : undefined,
      gloss: pair.gloss,
      line: pair.line,
      laws: applied,
      exception: exceptions[index],
    })),
    patterns,
  };
}
