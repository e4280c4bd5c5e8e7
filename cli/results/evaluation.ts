import type { Evaluation } from "../../api/induction/evaluate.ts";
import { heading, paragraph, section, table } from "../../src/reports/document.ts";
import { asText } from "../../src/reports/formats/text.ts";
import { BRIEF } from "../../src/reports/summary.ts";
import { percent, starred, written } from "../../src/reports/wording.ts";

export function evaluationReport({ reward, accuracy, folds, laws, misses }: Evaluation): string {
  const words = folds.reduce((sum, fold) => sum + fold.words, 0);
  return asText([
    paragraph(
      `Laws learned without them derive ${words - misses.length} of ${words} words (${percent(accuracy)}), ` +
        `with a reward of ${reward.toFixed(3)}.`,
    ),
    heading("Folds"),
    ...table(folds, {
      Fold: (_, i) => i + 1,
      Laws: ({ rules }) => rules.length,
      "Seen words derived": ({ training }) => percent(training.accuracy),
      "Unseen words": (fold) => fold.words,
      Derived: (fold) => percent(fold.accuracy),
      Reward: (fold) => fold.reward.toFixed(3),
    }),
    ...section(
      heading("How often each law was found"),
      table(laws, { Law: ({ rule }) => rule, Folds: (law) => `${law.folds} of ${folds.length}` }, 2 * BRIEF),
    ),
    ...section(
      heading("Words predicted wrongly"),
      table(
        misses,
        {
          Protoform: ({ protoform }) => starred(protoform),
          Predicted: ({ output }) => written(output),
          Attested: ({ reflex }) => written(reflex),
          Gloss: ({ gloss }) => gloss,
          Line: ({ line }) => line,
        },
        BRIEF,
      ),
    ),
  ]);
}
