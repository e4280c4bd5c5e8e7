import type { Json } from "../json.ts";
import type { LawWriter } from "../learning/law-writer.ts";
import type { Analysis } from "../objective/analysis.ts";
import { remember } from "../remember.ts";
import type { Goal } from "../search/goal.ts";
import type { Edit } from "../search/hypothesis.ts";
import type { Work } from "../search/move.ts";

/** What the moves on laws work with, beside the analysis that they improve. */
export interface MoveContext {
  readonly writer: LawWriter;
  /** From 0 up to 1. */
  readonly random: () => number;
  readonly maxRules?: number;
  /** New laws go at the end only. */
  readonly appendOnly?: boolean;
  /** New laws go before this many of the last. */
  readonly closed?: number;
  /** Plain laws with few exceptions are wanted. */
  readonly strict?: boolean;
}

export interface Drafted {
  readonly edits: readonly Edit[];
  /** By how much it lowers the cost. */
  readonly worth: number;
  /** Of the places at which a new law changes the outcome, the share that it mends. */
  readonly precision?: number;
}

/** A `Move` before it is bound to a problem. Its drafts come best first. */
export interface LawMove<Detail extends Json = Json, Result = readonly Drafted[]> {
  readonly name: string;
  readonly description: string;
  goals(analysis: Analysis, writer: LawWriter): readonly Goal[];
  draft(detail: Detail, analysis: Analysis, context: MoveContext): Result;
}

/** A move that makes many edits in turn, and is judged by where it ends. */
export type CompoundMove<Detail extends Json> = LawMove<Detail, Work<Analysis | undefined>>;

export const lastPosition = ({ laws }: Analysis, { closed = 0 }: MoveContext): number => laws.length - closed;

export const AUTHOR = "symbolic";

/** Works something out once for each analysis. */
export function once<Value, Rest extends unknown[]>(compute: (analysis: Analysis, ...rest: Rest) => Value) {
  const known = new WeakMap<Analysis, Value>();
  return (analysis: Analysis, ...rest: Rest): Value =>
    remember(known, analysis, () => compute(analysis, ...rest));
}
