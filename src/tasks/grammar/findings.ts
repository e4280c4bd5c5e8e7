import type { Coded } from "../../phonology/inventory.ts";
import { printRule } from "../../rules/print.ts";
import type { Analyst, Parse, Theory } from "./analysis.ts";
import type { GrammarData } from "./sample.ts";
import { spelled } from "./syllables.ts";

/** A grammar, with what it makes of every word. */
export interface Candidate {
  readonly theory: Theory;
  readonly parses: readonly Parse[];
  /** Equal for grammars that build every word in the same way. */
  readonly key: string;
  readonly size: number;
  /** The symbols of all stems and exceptions. */
  readonly listed: number;
  readonly cost: number;
}

export interface FrontGrammar {
  /** How it builds most words, with a capital for each part of the stem: `A A di`. */
  readonly pattern: string;
  readonly rules: readonly string[];
  readonly prefix: string;
  readonly suffix: string;
  /** The symbols of its rules and affixes. */
  readonly size: number;
  /** The symbols that are left to list, for each word. Fewer is a closer fit. */
  readonly fit: number;
  readonly exceptions: number;
  /** Its posterior probability, among all the grammars that the search met. */
  readonly posterior: number;
  /** Whether it is the most probable, whose rules and stems the result holds. */
  readonly best: boolean;
}

export interface GrammarFindings {
  readonly syllables: boolean;
  /** The words as they were read, with dots between syllables. */
  readonly words: readonly string[];
  /** For each word, under the most probable grammar. An exception has null. */
  readonly stems: readonly (string | null)[];
  readonly affixes: { readonly prefix: string; readonly suffix: string };
  /** The grammars that no other beats in both size and fit, the smallest first. */
  readonly front: readonly FrontGrammar[];
  /** ln P(consistent | words) / P(inconsistent | words). */
  readonly tests: readonly { consistent: string; inconsistent: string; logOdds: number }[];
  /** Their mean, if there are any. */
  readonly logOdds: number | null;
}

const TIE = 1e-7;

/** ln Σ exp(x), without underflow. */
function logSum(logs: readonly number[]): number {
  const top = Math.max(...logs);
  return top + Math.log(logs.reduce((sum, log) => sum + Math.exp(log - top), 0));
}

/** What a grammar makes of a stem of so many places, each named by a capital. */
export function patternOf(theory: Theory, places: number, analyst: Analyst): string {
  const names = Array.from(
    { length: places },
    (_, at) => String.fromCharCode(65 + (at % 26)) + "′".repeat(at / 26),
  );
  const { inventory } = analyst;
  return inventory.decode(analyst.derive(theory, inventory.encode(names)).surface).join(" ");
}

function paretoFront(candidates: readonly Candidate[]): Candidate[] {
  const front: Candidate[] = [];
  for (const candidate of candidates.toSorted((a, b) => a.size - b.size || a.listed - b.listed))
    if (candidate.listed < (front.at(-1)?.listed ?? Infinity)) front.push(candidate);
  return front;
}

/** Two ways to write one grammar count once, or a pattern would gain by having many. */
function distinct(candidates: readonly Candidate[]): Candidate[] {
  const cheapest = new Map<string, Candidate>();
  for (const candidate of candidates)
    if (candidate.size < (cheapest.get(candidate.key)?.size ?? Infinity) - TIE)
      cheapest.set(candidate.key, candidate);
  return [...cheapest.values()];
}

export function findingsFor(
  best: Candidate,
  explored: readonly Candidate[],
  { words, tests, syllables }: GrammarData,
  analyst: Analyst,
): GrammarFindings {
  const candidates = distinct([best, ...explored]);
  const evidence = logSum(candidates.map(({ cost }) => -cost));
  const predictive = (word: Coded) =>
    logSum(candidates.map(({ theory, cost }) => -cost - analyst.parse(theory, word).symbols));
  const odds = tests.map(({ consistent, inconsistent }) => ({
    consistent: spelled(consistent),
    inconsistent: spelled(inconsistent),
    logOdds: predictive(analyst.encode(consistent)) - predictive(analyst.encode(inconsistent)),
  }));
  const affixesOf = ({ prefix, suffix }: Theory) => ({ prefix: prefix.join(" "), suffix: suffix.join(" ") });
  const front = paretoFront(candidates).map(({ theory, parses, size, listed, cost, key }) => {
    const lengths = parses.flatMap(({ stem }) => stem?.length ?? []).sort((a, b) => a - b);
    return {
      pattern: patternOf(theory, lengths[lengths.length >> 1] ?? 0, analyst),
      rules: theory.rules.map(printRule),
      ...affixesOf(theory),
      size,
      fit: listed / words.length,
      exceptions: words.length - lengths.length,
      posterior: Math.exp(-cost - evidence),
      best: key === best.key,
    };
  });
  return {
    syllables,
    words: words.map(spelled),
    stems: best.parses.map(({ stem }) =>
      stem === undefined ? null : analyst.inventory.decode(stem).join(" "),
    ),
    affixes: affixesOf(best.theory),
    front,
    tests: odds,
    logOdds: odds.length > 0 ? odds.reduce((sum, { logOdds }) => sum + logOdds, 0) / odds.length : null,
  };
}
