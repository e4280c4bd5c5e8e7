import { align } from "../phonology/alignment.ts";
import type { Derivation, Derivations } from "./derivations.ts";
import { type Difference, differencesIn } from "./differences.ts";
import { type Miss, missOf } from "./misses.ts";
import { type History, historiesOf } from "./stages.ts";

/** One word's way through a cascade. Forms are segments joined by spaces, and laws are indexes from 0. */
export interface Explanation {
  readonly protoform: string;
  readonly steps: readonly { readonly law: number; readonly form: string }[];
  readonly output: string;
  /** Absent for a word that is in no list. */
  readonly reflex?: string;
  readonly faults: readonly Difference[];
  readonly gloss?: string;
  readonly line?: number;
  /** For each place of the word, its segment in the protoform, after each step, in the output and in the reflex. */
  readonly columns: readonly History[];
  /** One for each law that leaves the word alone. */
  readonly misses: readonly Miss[];
}

export function explanationOf(derivations: Derivations, row: Derivation, attested: boolean): Explanation {
  const { inventory, laws } = derivations;
  const { forms, applied, output, pair } = row;
  const reflex = attested ? row.reflex : output;
  const stages = [forms[0]!, ...applied.map((law) => forms[law + 1]!), output, ...(attested ? [reflex] : [])];
  return {
    protoform: derivations.spaced(forms[0]!),
    steps: applied.map((law) => ({ law, form: derivations.spaced(forms[law + 1]!) })),
    output: derivations.spaced(output),
    reflex: attested ? derivations.spaced(reflex) : undefined,
    faults: differencesIn(align(inventory.decode(output), inventory.decode(reflex))),
    gloss: pair.gloss,
    line: pair.line,
    columns: historiesOf(stages.map((form) => inventory.decode(form))),
    misses: [...laws.keys()]
      .filter((law) => !applied.includes(law))
      .map((law) => missOf(derivations, row, law)),
  };
}
