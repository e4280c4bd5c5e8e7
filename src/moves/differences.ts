import type { Span } from "../derivation/trail.ts";
import type { Analysis } from "../objective/analysis.ts";
import type { Match, Outcome } from "../objective/channel.ts";
import type { Coded, Inventory } from "../phonology/inventory.ts";
import { spaced, type Word } from "../phonology/word.ts";
import { once } from "./context.ts";

/** A stretch of a derived form where its reflex has something else. */
export interface Difference extends Span {
  readonly example: number;
  /** What stands there, as it is compared. */
  readonly from: Coded;
  readonly to: Coded;
  /** `t > k` */
  readonly name: string;
  /** For each segment that differs, the outcome that counts it. */
  readonly outcomes: readonly Outcome[];
  /** For a difference of several segments that could be so many changes, their names. */
  readonly parts: readonly string[];
}

interface Column {
  readonly start: number;
  readonly end: number;
  readonly from: Coded;
  readonly to: Coded;
  readonly outcome: Outcome;
}

export const nameOfChange = (from: Word, to: Word): string => `${spaced(from) || "∅"} > ${spaced(to) || "∅"}`;

function columnsOf({ links, reflex, counting }: Match): Column[] {
  let gap = 0;
  return links.map(([at, reflexAt], link) => {
    const [to, outcome] = [reflexAt < 0 ? "" : reflex.form[reflexAt]!, counting[link]!];
    if (at < 0) return { start: gap, end: gap, from: "", to, outcome };
    gap = at + 1;
    return { start: at, end: gap, from: outcome.source, to, outcome };
  });
}

/** Two like sounds become one, with a lost sound between them or none. */
const isContraction = (from: Coded, to: Coded) =>
  from.length > 1 && from[0] === from.at(-1) && to.length === 1;

/** Whether one law would write it. Two sounds that change side by side are two changes, unless one of them moves. */
function isOneChange(run: readonly Column[], from: Coded, to: Coded): boolean {
  if (from === to) return false;
  if (isContraction(from, to)) return run.length === from.length && (run.length === 2 || run[1]!.to === "");
  if (from.length > 2 || to.length > 2 || run.some((column) => column.from === column.to)) return false;
  return from.length < 2 || to.length === 1 || to.includes(from[0]!) || to.includes(from[1]!);
}

const WIDEST = 3;

function differencesOf(example: number, word: Coded, match: Match, inventory: Inventory): Difference[] {
  const columns = columnsOf(match);
  const nameOf = ({ from, to }: { from: Coded; to: Coded }) =>
    nameOfChange(inventory.decode(from), inventory.decode(to));
  const differences: Difference[] = [];
  for (let first = 0; first < columns.length; first++) {
    let [from, to] = ["", ""];
    for (let last = first; last < Math.min(columns.length, first + WIDEST); last++) {
      from += columns[last]!.from;
      to += columns[last]!.to;
      const run = columns.slice(first, last + 1);
      if (!isOneChange(run, from, to)) continue;
      const changed = run.filter((column) => column.from !== column.to);
      differences.push({
        example,
        word,
        start: (run.find((column) => column.from !== "") ?? run[0]!).start,
        end: run.at(-1)!.end,
        from,
        to,
        name: nameOf({ from, to }),
        outcomes: changed.map(({ outcome }) => outcome),
        parts: run.length === 1 || from === "" || isContraction(from, to) ? [] : changed.map(nameOf),
      });
    }
  }
  return differences;
}

const known = new WeakMap<Match, readonly Difference[]>();

/** Each column that differs in a word, and each run of columns that one law could write. */
export function differencesIn({ residual, derivation }: Analysis, example: number): readonly Difference[] {
  const match = residual.matches[example];
  if (!match || match.faults === 0) return [];
  if (!known.has(match))
    known.set(match, differencesOf(example, derivation.outputs[example]!, match, derivation.inventory));
  return known.get(match)!;
}

/** What still differs from the reflexes, by name. */
export const differencesByName = once((analysis) => {
  const groups = new Map<string, Difference[]>();
  for (let example = 0; example < analysis.derivation.outputs.length; example++)
    for (const difference of differencesIn(analysis, example))
      if (!groups.get(difference.name)?.push(difference)) groups.set(difference.name, [difference]);
  return groups;
});

/** The single differences that `after` has and `before` lacks. It was made from `before`. */
export const differencesArisen = (before: Analysis, after: Analysis): Difference[] =>
  after.derivation.changed.flatMap((word) => {
    const old = differencesIn(before, word);
    return differencesIn(after, word).filter(
      ({ name, outcomes }) => outcomes.length === 1 && !old.some((each) => each.name === name),
    );
  });

/** Roughly the bits that would be saved if laws accounted for these differences. */
export function bitsAtStake(differences: readonly Difference[], { residual }: Analysis): number {
  let bits = 0;
  for (const { outcomes } of differences)
    for (const outcome of outcomes) bits += residual.average(outcome) / Math.max(1, outcome.faults);
  return Math.round(bits * 16) / 16;
}

/** The words that have them, in order. */
export function wordsWith(differences: readonly Difference[]): number[] {
  return [...new Set(differences.map(({ example }) => example))].sort((a, b) => a - b);
}
