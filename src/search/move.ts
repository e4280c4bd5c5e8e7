import type { Goal } from "./goal.ts";
import type { Edit, Hypothesis } from "./hypothesis.ts";

/** A proposal that the verifier found wanting, with the examples that it broke. */
export interface Counterexample {
  readonly edits: readonly Edit[];
  readonly broken: readonly number[];
}

export interface DraftRequest {
  readonly goal: Goal;
  /** Present on a repair, when the coder is asked again. */
  readonly counterexample?: Counterexample;
  /** New laws go at the end only, as in the paper's beam search. */
  readonly appendOnly: boolean;
  readonly seed: number;
}

/** One way to improve a hypothesis. Agents reach it as a tool of the same name. */
export interface Move {
  readonly name: string;
  /** What a model reads in order to decide whether to call it. */
  readonly description: string;
  /** Where the move might pay, as a tree of goals with the parents first. */
  goals(hypothesis: Hypothesis): readonly Goal[];
  /** A few proposals for one of its leaf goals, best first, each a list of edits. */
  draft(hypothesis: Hypothesis, request: DraftRequest): readonly (readonly Edit[])[];
}

/** Has a move draft, here or on another thread. */
export type Drafter = (
  move: Move,
  hypothesis: Hypothesis,
  request: DraftRequest,
) => ReturnType<Move["draft"]> | Promise<ReturnType<Move["draft"]>>;

export const draftHere: Drafter = (move, hypothesis, request) => move.draft(hypothesis, request);

/** The goals of all the moves as one tree, each marked with its move. Moves may share a parent. */
export function goalsOf(moves: readonly Move[], hypothesis: Hypothesis): Goal[] {
  const goals = new Map<string, Goal>();
  for (const move of moves)
    for (const goal of move.goals(hypothesis))
      if (!goals.has(goal.id)) goals.set(goal.id, { ...goal, move: move.name });
  return [...goals.values()];
}
