import { letteredForm, spelledForm } from "../formats/reading.ts";
import { align } from "../phonology/alignment.ts";
import type { Coded } from "../phonology/inventory.ts";
import type { Stage } from "../rules/rule-file.ts";
import type { Derivations, DerivedRow } from "./derivations.ts";
import { type Difference, differencesIn } from "./differences.ts";
import { type Miss, missOf } from "./misses.ts";
import { type History, historiesOf } from "./stages.ts";

/** One word's way through a cascade. Forms are segments joined by spaces, and laws are indexes from 0. */
export interface Explanation {
  readonly protoform: string;
  readonly steps: readonly { readonly law: number; readonly form: string }[];
  /** Its form at each stage that the rule file names. */
  readonly stages: readonly { readonly name: string; readonly after: number; readonly form: string }[];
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

export function explanationOf(
  derivations: Derivations,
  row: DerivedRow,
  attested: boolean,
  named: readonly Stage[] = [],
): Explanation {
  const { inventory, laws, reading } = derivations;
  const spelled = (form: Coded) => spelledForm(inventory.decode(form), reading);
  const { forms, applied, output, pair } = row;
  const reflex = attested ? row.reflex : output;
  const stages = [forms[0]!, ...applied.map((law) => forms[law + 1]!), output, ...(attested ? [reflex] : [])];
  return {
    protoform: derivations.lettered(forms[0]!),
    steps: applied.map((law) => ({ law, form: derivations.lettered(forms[law + 1]!) })),
    stages: named.map((stage) => ({ ...stage, form: derivations.lettered(forms[stage.after]!) })),
    output: derivations.spelled(output),
    reflex: attested ? derivations.spelled(reflex) : undefined,
    faults: differencesIn(align(spelled(output), spelled(reflex))),
    gloss: pair.gloss,
    line: pair.line,
    columns: historiesOf(stages.map((form) => inventory.decode(form))).map((history) =>
      history.map(
        (segment, stage) =>
          segment && (stage > applied.length ? spelledForm : letteredForm)([segment], reading)[0]!,
      ),
    ),
    misses: [...laws.keys()]
      .filter((law) => !applied.includes(law))
      .map((law) => missOf(derivations, row, law)),
  };
}
