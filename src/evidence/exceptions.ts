import { align, type Column } from "../phonology/alignment.ts";
import { cognatesAmong } from "./cognacy.ts";
import type { Derivations } from "./derivations.ts";
import { type Difference, differencesIn } from "./differences.ts";

/**
 * Why a word is left. A `pattern` differs only in ways that other words do too. Otherwise a `near-miss`
 * differs in one place, and `several` in more.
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
const shared = (values: string[]) => (new Set(values).size === 1 ? values[0] : undefined);

function patternsIn(derivations: Derivations, faults: Difference[][], cognate: boolean[]): Pattern[] {
  const { rows } = derivations;
  const groups = new Map<string, (Difference & { word: number })[]>();
  for (const [word, differences] of faults.entries())
    for (const fault of cognate[word] ? differences : [])
      groups.set(keyOf(fault), [...(groups.get(keyOf(fault)) ?? []), { ...fault, word }]);
  const outputs = rows
    .filter((_, word) => cognate[word])
    .map((row) => ` # ${derivations.spaced(row.output)} # `);
  return [...groups.values()]
    .filter((group) => new Set(group.map(({ word }) => rows[word]!.forms[0])).size >= 2)
    .map((group): Pattern => {
      const { from, to } = group[0]!;
      const left = shared(group.map((fault) => fault.left));
      const right = shared(group.map((fault) => fault.right));
      const place = ` ${[left, from, right].filter(Boolean).join(" ")} `;
      const outOf = outputs.filter((output) => place.trim() === "" || output.includes(place)).length;
      return { from, to, left, right, words: [...new Set(group.map(({ word }) => word))], outOf };
    })
    .sort((a, b) => b.words.length - a.words.length);
}

/** An entry for each row, empty where the row is derived, and the faults that recur. */
export function exceptionsIn(derivations: Derivations) {
  const { inventory, rows } = derivations;
  const alignments = rows.map(({ output, reflex }): Column[] =>
    output === reflex
      ? inventory.decode(output).map((segment) => [segment, segment])
      : align(inventory.decode(output), inventory.decode(reflex)),
  );
  const cognate = cognatesAmong(alignments);
  const faultsByRow = alignments.map(differencesIn);
  const patterns = patternsIn(derivations, faultsByRow, cognate);
  const recurring = new Set(patterns.map(keyOf));
  const exceptions = faultsByRow.map((faults, word): Exception | undefined => {
    if (faults.length === 0) return undefined;
    if (!cognate[word]) return { kind: "not-cognate", faults };
    if (faults.every((fault) => recurring.has(keyOf(fault)))) return { kind: "pattern", faults };
    return { kind: faults.length === 1 ? "near-miss" : "several", faults };
  });
  return { exceptions, patterns, cognate };
}
