import type { Hypothesis } from "../search/hypothesis.ts";
import type { Move } from "../search/move.ts";
import type { LawMove, MoveContext } from "./context.ts";
import { insertLaw } from "./insert.ts";
import { mergeLaws } from "./merge.ts";
import { refitLaw } from "./refit.ts";
import { removeLaws } from "./remove.ts";
import { reorderLaw } from "./reorder.ts";
import { retractLaws } from "./retract.ts";
import { splitLaw } from "./split.ts";

const MOVES = [
  insertLaw,
  refitLaw,
  mergeLaws,
  splitLaw,
  reorderLaw,
  removeLaws,
  retractLaws,
] as LawMove<never>[];

const DRAFTS = 2;

/** The moves on laws, for a problem that can say how a hypothesis stands. */
export const lawMoves = (contextOf: (hypothesis: Hypothesis) => MoveContext): Move[] =>
  MOVES.map(({ name, description, goals, draft }) => ({
    name,
    description,
    goals: (hypothesis) => goals(contextOf(hypothesis)),
    draft(hypothesis, request) {
      // A few counterexamples are the exceptions that every law has.
      const { counterexample, goal } = request;
      if (counterexample && counterexample.broken.length < Math.max(2, goal.words.length / 10)) return [];
      const drafts = draft(request.goal.detail as never, request, contextOf(hypothesis)).toSorted(
        (a, b) => b.worth - a.worth,
      );
      return [...new Map(drafts.map(({ edits }) => [JSON.stringify(edits), edits])).values()].slice(
        0,
        DRAFTS,
      );
    },
  }));
