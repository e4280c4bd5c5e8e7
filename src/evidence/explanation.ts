import { letteredForm, spelledForm } from "../formats/reading.ts";
import { align } from "../phonology/alignment.ts";
import type { Coded } from "../phonology/inventory.ts";
import type { Stage } from "../rules/rule-file.ts";
import type { Derivations, DerivedRow } from "./derivations.ts";
import { type Difference, differencesIn } from "./differences.ts";
import { type Exception, inLetters, morphemesIn } from "./exceptions.ts";
import { type Miss, missOf } from "./misses.ts";
import { loanDateOf } from "./odd-loans.ts";
import { outcomeColumns, placesOf } from "./places.ts";
import { type History, historiesOf } from "./stages.ts";

/** One word's way through a cascade. Forms are segments joined by spaces, and laws are indexes from 0. */
export interface Explanation {
  readonly protoform: string;
  /** For a loan: its layer, the laws by which it was adapted, and those that would have changed it before it came. */
  readonly stratum?: {
    readonly name: string;
    readonly entersAfter: number;
    readonly adaptations: readonly { readonly rule: string; readonly form: string }[];
    readonly missed: readonly number[];
  };
  /** The other layers that it fits just as well. */
  readonly alsoFits?: readonly string[];
  /** For a word that is not derived, but would be had it missed this many of the first laws. */
  readonly fitsLoanAfter?: number;
  readonly steps: readonly { readonly law: number; readonly form: string }[];
  /** Its form at each stage that the rule file names, from its entry on. */
  readonly stages: readonly { readonly name: string; readonly after: number; readonly form: string }[];
  readonly output: string;
  /** Absent for a word that is in no list. */
  readonly reflex?: string;
  readonly faults: readonly Difference[];
  /** Set where the reflex has affixes that the user has declared. The faults are then those of its stem. */
  readonly affixes?: Pick<Exception, "prefix" | "suffix" | "replaces">;
  readonly gloss?: string;
  readonly line?: number;
  /** For each place of the word, its segment in the protoform, after each adaptation and step, in the output and in the reflex. */
  readonly columns: readonly History[];
  /** One for each law that the word meets, and that leaves it alone. */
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
  const { protoform, stratum, adaptations, entry, forms, applied, output, pair } = row;
  const reflex = attested ? row.reflex : output;
  const changed = [...adaptations.map(({ form }) => form), ...applied.map((law) => forms[law + 1]!)];
  const stages = [protoform, ...changed, output, ...(attested ? [reflex] : [])];
  const places = attested && pair.stems ? placesOf(derivations, derivations.rows.indexOf(row)) : undefined;
  const ofStem = places?.isMarked ? places : undefined;
  return {
    protoform: derivations.lettered(protoform),
    stratum: stratum && {
      name: stratum.name,
      entersAfter: entry,
      adaptations: adaptations.map(({ law, form }) => ({
        rule: derivations.print(stratum.laws[law]!),
        form: derivations.lettered(form),
      })),
      missed: row.missed,
    },
    alsoFits: attested && row.alike.length > 0 ? row.alike.map(({ name }) => name) : undefined,
    fitsLoanAfter: attested ? loanDateOf(derivations, row) : undefined,
    steps: applied.map((law) => ({ law, form: derivations.lettered(forms[law + 1]!) })),
    stages: named
      .filter(({ after }) => after >= entry)
      .map((stage) => ({ ...stage, form: derivations.lettered(forms[stage.after]!) })),
    output: derivations.spelled(output),
    reflex: attested ? derivations.spelled(reflex) : undefined,
    faults: differencesIn(
      ofStem ? inLetters(outcomeColumns(ofStem), reading) : align(spelled(output), spelled(reflex)),
    ),
    affixes: ofStem && morphemesIn(ofStem, reading),
    gloss: pair.gloss,
    line: pair.line,
    columns: historiesOf(stages.map((form) => inventory.decode(form))).map((history) =>
      history.map(
        (segment, stage) =>
          segment && (stage > changed.length ? spelledForm : letteredForm)([segment], reading)[0]!,
      ),
    ),
    misses: [...laws.keys()]
      .filter((law) => law >= entry && !applied.includes(law))
      .map((law) => missOf(derivations, row, law)),
  };
}
