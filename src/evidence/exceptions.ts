import type { Aside } from "../formats/pair.ts";
import { letteredForm, type Reading, spelledForm } from "../formats/reading.ts";
import { groupBy } from "../grouping.ts";
import { sharedCorpus } from "../objective/corpus.ts";
import type { Column } from "../phonology/alignment.ts";
import type { Segment } from "../phonology/word.ts";
import { spaced } from "../phonology/word.ts";
import { cognatesAmong } from "./cognacy.ts";
import type { Derivations } from "./derivations.ts";
import { type Difference, differencesIn } from "./differences.ts";
import { changeKey, patternsIn } from "./patterns.ts";
import type { RowPlaces } from "./places.ts";
import { innovationColumns, outcomeColumns } from "./places.ts";

/**
 * Why a word is left. An `affixed` one is derived but for an affix, and a `reduplicated` one but for a copy. A `pattern` differs only by sporadic changes that
 * other words have too. Otherwise a `near-miss` differs in one place of a segment or two, and `several` in more.
 * `loan`, `analogy` and `doubtful` are the user's own marks.
 */
export type ExceptionKind =
  "affixed" | "reduplicated" | "near-miss" | "pattern" | "several" | "not-cognate" | Aside;

export interface Exception {
  readonly kind: ExceptionKind;
  /** What the laws give, against what the reflex has. */
  readonly faults: readonly Difference[];
  readonly prefix?: string;
  readonly suffix?: string;
  /** The end of the protoform, where the suffix has taken its place. */
  readonly replaces?: string;
  readonly reduplicant?: string;
}

/** What two or more reflexes have added at one edge. */
export interface Affix {
  readonly side: "prefix" | "suffix";
  readonly form: string;
  readonly replaces?: string;
  readonly words: readonly number[];
}

const isSlight = ({ from, to }: Difference) => [from, to].every((side) => side.split(" ").length <= 2);

/** Whether each row bears on the laws: it is not marked, and it looks inherited before the laws or after them. */
export function cognacyIn(derivations: Derivations, places: readonly RowPlaces[]): boolean[] {
  const { pairs, reading, rows } = derivations;
  // A word that escaped the laws, or that they mangle, still resembles its protoform, and must count against them.
  const ends = places.map(({ histories }) =>
    histories.map((history): Column => [history[0]!, history.at(-1)!]).filter(([from, to]) => from ?? to),
  );
  const [derived, inherited] = [cognatesAmong(places.map(outcomeColumns)), cognatesAmong(ends)];
  const corpus = rows.some(({ distance }) => distance > 0) ? sharedCorpus(pairs, reading) : undefined;
  return pairs.map(
    ({ aside }, word) =>
      !aside &&
      (derived[word]! || (corpus?.judged ? corpus.inherited[corpus.wordOf[word]!]! : inherited[word]!)),
  );
}

function affixesIn(
  { rows }: Derivations,
  exceptions: readonly (Exception | undefined)[],
  cognate: readonly boolean[],
) {
  const affixes = (["prefix", "suffix"] as const).flatMap((side) => {
    const words = [...rows.keys()].filter((word) => cognate[word] && exceptions[word]?.[side]);
    return [...groupBy(words, (word) => exceptions[word]![side]!)].map(([form, words]): Affix => {
      const [replaces, ...others] = new Set(words.map((word) => exceptions[word]!.replaces));
      return { side, form, ...(side === "suffix" && replaces && others.length === 0 && { replaces }), words };
    });
  });
  return affixes
    .filter(({ words }) => new Set(words.map((word) => rows[word]!.forms[0])).size >= 2)
    .sort((a, b) => b.words.length - a.words.length);
}

export function inLetters(columns: readonly Column[], reading: Reading): Column[] {
  const spelled = (segment: Segment | null) => segment && spelledForm([segment], reading)[0]!;
  return columns.map(([from, to]) => [spelled(from), spelled(to)]);
}

/** What a reflex has besides its stem, as it is printed. */
export function morphemesIn(places: RowPlaces, reading: Reading): Omit<Exception, "kind" | "faults"> {
  const [prefix, suffix, reduplicant] = (["prefix", "suffix", "reduplicant"] as const).map((part) =>
    spaced(spelledForm(places[part] ?? [], reading)),
  );
  const replaces = spaced(letteredForm(places.replaces ?? [], reading));
  return {
    ...(prefix && { prefix }),
    ...(suffix && { suffix }),
    ...(replaces && { replaces }),
    ...(reduplicant && { reduplicant }),
  };
}

/** An entry for each row, empty where the row is derived, with the faults and the affixes that recur. */
export function exceptionsIn(
  derivations: Derivations,
  places: readonly RowPlaces[],
  cognate: readonly boolean[],
) {
  const { rows, reading } = derivations;
  const faultsByRow = places.map((row) => differencesIn(inLetters(outcomeColumns(row), reading)));
  const patterns = patternsIn(
    rows.flatMap(({ forms }, word) => {
      if (!cognate[word]) return [];
      const columns = inLetters(innovationColumns(places[word]!), reading);
      const output = columns.flatMap(([from]) => from ?? []);
      return { word, etymon: forms[0]!, output, faults: differencesIn(columns) };
    }),
  );
  const recurring = new Set(
    patterns.flatMap((pattern) => pattern.words.map((word) => `${word}\t${changeKey(pattern)}`)),
  );

  const exceptions = faultsByRow.map((faults, word): Exception | undefined => {
    const { distance, pair } = rows[word]!;
    if (distance === 0) return undefined;
    if (!cognate[word]) return { kind: pair.aside ?? "not-cognate", faults };
    const found = { faults, ...morphemesIn(places[word]!, reading) };
    if (faults.length === 0) return { kind: found.reduplicant ? "reduplicated" : "affixed", ...found };
    if (faults.every((fault) => recurring.has(`${word}\t${changeKey(fault)}`)))
      return { kind: "pattern", ...found };
    return { kind: faults.length === 1 && isSlight(faults[0]!) ? "near-miss" : "several", ...found };
  });
  return { exceptions, patterns, affixes: affixesIn(derivations, exceptions, cognate) };
}
