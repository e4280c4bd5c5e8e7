import type { LawWriter } from "../learning/law-writer.ts";
import type { Analysis } from "../objective/analysis.ts";
import { layersIn, lexiconOf, soundLawsIn, withoutBorrowings } from "../objective/layers.ts";
import { randomFrom } from "../random.ts";
import type { Goal } from "../search/goal.ts";
import { editsBetween, type Hypothesis, mapPositions } from "../search/hypothesis.ts";
import type { DraftRequest, Move } from "../search/move.ts";
import type { CompoundMove, MoveContext } from "./context.ts";
import { draftsFor, SIMPLE_MOVES } from "./descent.ts";

/** How a problem presents its hypotheses to the moves on laws. */
export interface Setting {
  analysisOf(hypothesis: Hypothesis): Analysis;
  writer(): LawWriter;
  /** A goal with the words of the analysis turned into the problem's examples. */
  presented(goal: Goal): Goal;
  readonly maxRules?: number;
}

/** The moves on laws, bound to a problem. */
export function lawMoves(setting: Setting, compound: readonly CompoundMove<never>[]): Move[] {
  const contextFor = ({ laws }: Analysis, { seed, appendOnly, strict }: DraftRequest): MoveContext => ({
    writer: setting.writer(),
    maxRules: setting.maxRules === undefined ? undefined : setting.maxRules + layersIn(laws).length,
    random: randomFrom(seed),
    appendOnly,
    strict,
  });
  const listing = ({ name, description, goals }: Omit<CompoundMove<never>, "draft">) => ({
    name,
    description,
    goals: (hypothesis: Hypothesis) =>
      goals(setting.analysisOf(hypothesis), setting.writer()).map(setting.presented),
  });
  return [
    ...SIMPLE_MOVES.map(
      (move): Move => ({
        ...listing(move),
        draft(hypothesis, request) {
          const analysis = setting.analysisOf(hypothesis);
          return draftsFor(move, request.goal, analysis, contextFor(analysis, request))
            .slice(0, request.drafts ?? 1)
            .map(({ edits }) => mapPositions(edits, (at) => withoutBorrowings(at, analysis.laws)));
        },
      }),
    ),
    ...compound.map(
      (move): Move => ({
        ...listing(move),
        *draft(hypothesis, request) {
          const before = setting.analysisOf(hypothesis);
          const context = contextFor(before, request);
          const after = yield* move.draft(request.goal.detail as never, before, context);
          const laws = after && soundLawsIn(after.laws);
          if (!laws || laws.length > (setting.maxRules ?? Infinity)) return [];
          const edits = editsBetween(hypothesis.laws, laws, ({ rule }) => context.writer.print(rule));
          const [old, layers] = [layersIn(before.laws), layersIn(after.laws)];
          if (JSON.stringify(old) !== JSON.stringify(layers))
            edits.push({ kind: "revise", entries: lexiconOf(layers) });
          // A chain that finds the very same laws must still be on record.
          if (edits.length === 0) return request.goal.once ? [[{ kind: "revise", entries: {} }]] : [];
          return [edits];
        },
      }),
    ),
  ];
}
