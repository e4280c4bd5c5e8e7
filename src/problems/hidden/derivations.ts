import type { Reading } from "../../formats/reading.ts";
import { spelledForm } from "../../formats/reading.ts";
import { MORPHEME_BOUNDARY, spaced, type Word } from "../../phonology/word.ts";
import { compileCascade } from "../../rules/cascade.ts";
import type { Rule } from "../../rules/rule.ts";

/** One form's way through the rules. Forms are spaced. */
export interface Derived {
  readonly underlying: string;
  /** Each rule that changes the form, counted from 0, with what it leaves. */
  readonly steps: readonly { readonly rule: number; readonly form: string }[];
  /** What the rules give, without boundaries. */
  readonly output: string;
}

/** A form in the letters that the user wrote. */
export const writer = (reading: Reading) => (form: Word) => spaced(spelledForm(form, reading));

export function deriver(rules: readonly Rule[], reading: Reading): (underlying: Word) => Derived {
  const cascade = compileCascade(rules, reading);
  const write = writer(reading);
  return (underlying) => {
    const stages = [underlying, ...cascade.derive(underlying)];
    const forms = stages.map(write);
    return {
      underlying: forms[0]!,
      steps: forms.slice(1).flatMap((form, rule) => (form === forms[rule] ? [] : { rule, form })),
      output: write(stages.at(-1)!.filter((segment) => segment !== MORPHEME_BOUNDARY)),
    };
  };
}
