import type { Aside, Pair } from "../formats/pair.ts";
import { whyIdle } from "../rules/idle-laws.ts";
import type { Derivations, DerivedRow } from "./derivations.ts";
import type { Affix } from "./exceptions.ts";
import { cognacyIn, type Exception, exceptionsIn } from "./exceptions.ts";
import { placesIn } from "./morphology.ts";
import { isNotation } from "./notation.ts";
import { loanDateOf } from "./odd-loans.ts";
import type { Pattern } from "./patterns.ts";
import type { RowPlaces } from "./places.ts";
import { type StratumEvidence, strataIn } from "./strata.ts";
import { type Support, supportFor } from "./support.ts";

/** Another condition that changes the very same words, and is about as plain. */
export interface Rival {
  readonly rule: string;
  /** An invented protoform that would tell the two apart, with what the law and the rival make of it. */
  readonly word: string;
  readonly byLaw: string;
  readonly byRival: string;
}

/** How firmly a search stands by a law. */
export interface Agreement {
  /** How many other searches, each on a sample of the words, found the same law. */
  readonly agree: number;
  readonly of: number;
  /** Set where the search met a cascade without the law that costs only a few bits more: how many. */
  readonly margin?: number;
  /** The law that does most of its work in that cascade, or else in a search that did not find it. */
  readonly rival?: string;
}

export interface LawEvidence extends Support {
  readonly rule: string;
  /** For a law that changes no word, the reason. */
  readonly idle?: string;
  readonly rival?: Rival;
  /** Set where the two columns only spell one sound in two ways. */
  readonly notation?: true;
  /** For a law that a search found. */
  readonly chains?: Agreement;
}

/** One row of the list. Forms are segments joined by spaces. */
export interface WordEvidence {
  readonly protoform: string;
  /** What the laws make of the protoform. */
  readonly output: string;
  readonly reflex: string;
  /** Set where the row has several spellings. `protoform` and `reflex` are then the two that fit best. */
  readonly variants?: true;
  /** The two cells as the user typed them, where the segments above do not spell them. */
  readonly typed?: Pair["typed"];
  readonly aside?: Aside;
  /** The layer of loans through which it is derived. Absent for an inherited word. */
  readonly stratum?: string;
  /** The layer that the user gave it. */
  readonly givenStratum?: string;
  /** The other layers that it fits just as well. */
  readonly alsoFits?: readonly string[];
  /** For a word that is not derived, but would be had it missed this many of the first laws. */
  readonly fitsLoanAfter?: number;
  /** A loan's form as it entered, where the laws of its stratum change it. */
  readonly adapted?: string;
  readonly gloss?: string;
  readonly line?: number;
  /** The laws that change it, and its form after each. */
  readonly laws: readonly number[];
  readonly steps: readonly string[];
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
  /** The layers of loans, as they entered. */
  readonly strata: readonly StratumEvidence[];
  readonly patterns: readonly Pattern[];
  readonly affixes: readonly Affix[];
}

/** Whether a word bears on the laws. */
export const isCognate = ({ aside, exception }: WordEvidence): boolean =>
  !aside && exception?.kind !== "not-cognate";

export function scoreIn({ rows }: Pick<Derivations, "rows">): Pick<Evidence, "reward" | "accuracy"> {
  const total = (measure: (row: DerivedRow) => number) => rows.reduce((sum, row) => sum + measure(row), 0);
  const [before, after] = [total((row) => row.startDistance), total((row) => row.distance)];
  return {
    reward: before === 0 ? Number(after === 0) : 1 - after / before,
    accuracy: total((row) => Number(row.distance === 0)) / (rows.length || 1),
  };
}

/** `places` may be given where they are needed again. */
export function evidenceIn(
  derivations: Derivations,
  places: readonly RowPlaces[] = placesIn(derivations),
): Evidence {
  const { rows, inventory, reading } = derivations;
  const formsAt = (stage: number) => rows.map(({ forms }) => forms[stage]!);
  const rules = derivations.rules.map((rule) => derivations.print(rule));
  const cognate = cognacyIn(derivations, places);
  const { exceptions, patterns, affixes } = exceptionsIn(derivations, places, cognate);
  return {
    rules,
    ...scoreIn(derivations),
    laws: supportFor(derivations, places, cognate).map((support, at) => ({
      rule: rules[at]!,
      ...support,
      ...(support.changes.length === 0 && {
        idle: whyIdle(derivations.rules[at]!, { first: formsAt(0), before: formsAt(at), inventory, reading }),
      }),
      ...(isNotation(at, derivations) && { notation: true as const }),
    })),
    words: rows.map((row, index) => {
      const { pair, forms, output, reflex, applied } = row;
      const variants = pair.otherProtoforms?.length || pair.otherReflexes?.length ? true : undefined;
      return {
        protoform: derivations.lettered(row.protoform),
        output: derivations.spelled(output),
        reflex: derivations.spelled(reflex),
        variants,
        typed: variants ? undefined : pair.typed,
        aside: pair.aside,
        stratum: row.stratum?.name,
        givenStratum: pair.stratum,
        alsoFits: row.alike.length > 0 && cognate[index] ? row.alike.map(({ name }) => name) : undefined,
        fitsLoanAfter: loanDateOf(derivations, row),
        adapted: row.adaptations.length > 0 ? derivations.lettered(forms[0]!) : undefined,
        gloss: pair.gloss,
        line: pair.line,
        laws: applied,
        steps: applied.map((law) => derivations.lettered(forms[law + 1]!)),
        exception: exceptions[index],
      };
    }),
    strata: strataIn(derivations),
    patterns,
    affixes,
  };
}
