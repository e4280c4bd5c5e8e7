import { groupBy, tally } from "../grouping.ts";
import { align, type Column } from "../phonology/alignment.ts";
import type { Coded } from "../phonology/inventory.ts";
import { spaced, type Word } from "../phonology/word.ts";
import { cognatesAmong } from "./cognacy.ts";
import type { Derivations } from "./derivations.ts";
import { type Difference, differencesIn } from "./differences.ts";

/**
 * Why a word is left. A `pattern` differs only in ways that other words do too. Otherwise a `near-miss`
 * differs in one place of a segment or two, and `several` in more.
 */
export type ExceptionKind = "near-miss" | "pattern" | "several" | "not-cognate";

export interface Exception {
  readonly kind: ExceptionKind;
  /** What the laws give, against what the reflex has. */
  readonly faults: readonly Difference[];
}

/** One fault found in two or more protoforms, with any neighbour that they all share. */
export interface Pattern {
  readonly from: string;
  readonly to: string;
  readonly left?: string;
  readonly right?: string;
  readonly words: readonly number[];
  /** How many cognates have that sound in that environment, these among them. */
  readonly outOf: number;
}

const keyOf = ({ from, to }: Pick<Difference, "from" | "to">) => `${from}\t${to}`;
const isSlight = ({ from, to }: Difference) => [from, to].every((side) => side.split(" ").length <= 2);
const shared = (values: string[]) => (new Set(values).size === 1 ? values[0] : undefined);

/** How many of the forms have each of these stretches, in which `#` is an edge. */
function formsWith(stretches: readonly string[], forms: readonly Word[]): Map<string, number> {
  const wanted = new Set(stretches);
  const lengths = [...new Set(stretches.map((stretch) => stretch.split(" ").length))];
  const inForm = (form: Word) => {
    const edged = ["#", ...form, "#"];
    const all = lengths.flatMap((length) => edged.map((_, at) => spaced(edged.slice(at, at + length))));
    return [...new Set(all.filter((stretch) => wanted.has(stretch)))];
  };
  return tally(forms.flatMap(inForm)).set("", forms.length);
}

function patternsIn({ rows, inventory }: Derivations, faults: Difference[][], cognate: boolean[]): Pattern[] {
  const all = faults.flatMap((own, word) => (cognate[word] ? own.map((fault) => ({ ...fault, word })) : []));
  const patterns = [...groupBy(all, keyOf).values()]
    .filter((group) => new Set(group.map(({ word }) => rows[word]!.forms[0])).size >= 2)
    .map((group) => ({
      from: group[0]!.from,
      to: group[0]!.to,
      left: shared(group.map((fault) => fault.left)),
      right: shared(group.map((fault) => fault.right)),
      words: [...new Set(group.map(({ word }) => word))],
    }));
  const places = patterns.map(({ left, from, right }) => [left, from, right].filter(Boolean).join(" "));
  const outputs = rows.filter((_, word) => cognate[word]).map((row) => inventory.decode(row.output));
  const counts = formsWith(places, outputs);
  return patterns
    .map((pattern, at) => ({ ...pattern, outOf: counts.get(places[at]!)! }))
    .sort((a, b) => b.words.length - a.words.length);
}

/** An entry for each row, empty where the row is derived, and the faults that recur. */
export function exceptionsIn(derivations: Derivations) {
  const { inventory, rows } = derivations;
  const aligned = (form: Coded, reflex: Coded): Column[] =>
    form === reflex
      ? inventory.decode(form).map((segment) => [segment, segment])
      : align(inventory.decode(form), inventory.decode(reflex));
  const alignments = rows.map(({ output, reflex }) => aligned(output, reflex));
  // A word that escaped the laws, or that they mangle, still resembles its protoform, and must count against them.
  const inherited = cognatesAmong(
    rows.map(({ forms, reflex }) => aligned(derivations.shown(forms[0]!), reflex)),
  );
  const cognate = cognatesAmong(alignments).map((resembles, word) => resembles || inherited[word]!);
  const faultsByRow = alignments.map(differencesIn);
  const patterns = patternsIn(derivations, faultsByRow, cognate);
  const recurring = new Set(patterns.map(keyOf));
  const exceptions = faultsByRow.map((faults, word): Exception | undefined => {
    if (faults.length === 0) return undefined;
    if (!cognate[word]) return { kind: "not-cognate", faults };
    if (faults.every((fault) => recurring.has(keyOf(fault)))) return { kind: "pattern", faults };
    return { kind: faults.length === 1 && isSlight(faults[0]!) ? "near-miss" : "several", faults };
  });
  return { exceptions, patterns, cognate };
}
