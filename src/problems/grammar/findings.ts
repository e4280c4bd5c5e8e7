import type { Coded } from "../../phonology/inventory.ts";
import { printRule } from "../../rules/print.ts";
import type { Analyst, Frame, Parse, Theory } from "./analysis.ts";
import type { GrammarData } from "./sample.ts";
import { spelled } from "./syllables.ts";

/** A grammar, with what it makes of every word. */
export interface ScoredGrammar {
  readonly theory: Theory;
  readonly parses: readonly Parse[];
  /** How it builds each word. That of an exception is empty. */
  readonly frames: readonly Frame[];
  readonly size: number;
  /** The symbols of all stems and exceptions. */
  readonly listed: number;
  readonly cost: number;
}

export interface FrontGrammar {
  /** How it builds a word of middling length, with a capital for each part of the stem: `A A di`. */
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

/** A frame with its places named by capitals in order, so that `1 0 1` and `0 1 0` are both `A B A`. */
function patternOf(frame: Frame): string {
  const places = [...new Set(frame.filter((part) => typeof part === "number"))];
  const nameAt = (at: number) => String.fromCharCode(65 + (at % 26)) + "′".repeat(at / 26);
  return frame.map((part) => (typeof part === "number" ? nameAt(places.indexOf(part)) : part)).join(" ");
}

const patternsOf = ({ frames }: ScoredGrammar) => frames.map(patternOf).join("\n");

function paretoFront(candidates: readonly ScoredGrammar[]): ScoredGrammar[] {
  const front: ScoredGrammar[] = [];
  for (const candidate of candidates.toSorted((a, b) => a.size - b.size || a.listed - b.listed))
    if (candidate.listed < (front.at(-1)?.listed ?? Infinity)) front.push(candidate);
  return front;
}

/** Two ways to write one grammar count once, or a pattern would gain by having many. */
function distinct(candidates: readonly ScoredGrammar[]): ScoredGrammar[] {
  const cheapest = new Map<string, ScoredGrammar>();
  for (const candidate of candidates) {
    const patterns = patternsOf(candidate);
    if (candidate.size < (cheapest.get(patterns)?.size ?? Infinity) - TIE) cheapest.set(patterns, candidate);
  }
  return [...cheapest.values()];
}

export function findingsFor(
  best: ScoredGrammar,
  explored: readonly ScoredGrammar[],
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
  const front = paretoFront(candidates).map((candidate) => {
    const { theory, frames, size, listed, cost } = candidate;
    const regular = frames.filter(({ length }) => length > 0).sort((a, b) => a.length - b.length);
    return {
      pattern: patternOf(regular[regular.length >> 1] ?? []),
      rules: theory.rules.map(printRule),
      ...affixesOf(theory),
      size,
      fit: listed / words.length,
      exceptions: words.length - regular.length,
      posterior: Math.exp(-cost - evidence),
      best: candidate === best,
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
