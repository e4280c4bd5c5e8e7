import type { Goal } from "./goal.ts";
import type { Edit, Hypothesis } from "./hypothesis.ts";

export interface DraftRequest {
  readonly goal: Goal;
  /** New laws go at the end only, as in the paper's beam search. */
  readonly appendOnly: boolean;
  /** Only plain laws with few exceptions are wanted as yet. */
  readonly strict?: boolean;
  /** How many drafts are wanted, of a move that has more than it would give. */
  readonly drafts?: number;
  readonly seed: number;
}

/** A long computation, which pauses now and then so that whoever runs it can stop it. */
export type Work<Result> = Generator<void, Result>;

export function finished<Result>(work: Work<Result> | Result): Result {
  if (!isWork(work)) return work;
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

export const isWork = <Result>(work: Work<Result> | Result): work is Work<Result> =>
  typeof work === "object" && work !== null && "next" in work;

export type Drafts = readonly (readonly Edit[])[];

/** One way to improve a hypothesis. Agents reach it as a tool of the same name. */
export interface Move {
  readonly name: string;
  /** What a model reads in order to decide whether to call it. */
  readonly description: string;
  /** Where the move might pay, as a tree of goals with the parents first. */
  goals(hypothesis: Hypothesis): readonly Goal[];
  /** A few proposals for one of its leaf goals, best first, each a list of edits. */
  draft(hypothesis: Hypothesis, request: DraftRequest): Drafts | Work<Drafts>;
}

/** Has a move draft, here or on another thread. */
export type Drafter = (
  move: Move,
  hypothesis: Hypothesis,
  request: DraftRequest,
  signal?: AbortSignal,
) => Drafts | Promise<Drafts>;

/** The goals of all the moves as one tree, each marked with its move. Moves may share a parent. */
export function goalsOf(moves: readonly Move[], hypothesis: Hypothesis): Goal[] {
  const goals = new Map<string, Goal>();
  for (const move of moves)
    for (const goal of move.goals(hypothesis))
      if (!goals.has(goal.id)) goals.set(goal.id, { ...goal, move: move.name });
  return [...goals.values()];
}
