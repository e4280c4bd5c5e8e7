import { shownForm, spelledForm } from "../../formats/reading.ts";
import type { Word } from "../../phonology/word.ts";
import { spaced } from "../../phonology/word.ts";
import type { ComparedTable } from "./comparison/compare.ts";
import { compareTable } from "./comparison/compare.ts";
import { alignRow } from "./comparison/multiple-alignment.ts";
import type { Prediction } from "./comparison/predictor.ts";
import { Predictor } from "./comparison/predictor.ts";
import { forMethod } from "./order.ts";
import type { FamilyTable } from "./table.ts";

export interface PredictedForm {
  readonly row: number;
  readonly language: string;
  readonly form: string;
  /** How likely the whole form is thought to be, and the next likeliest forms. */
  readonly confidence: number;
  readonly rivals: readonly string[];
}

/** A form is named as a rival if it is at least this likely. */
const RIVAL = 0.15;

/** Predicts the forms that a family's cognate sets lack. */
export class FamilyPredictor {
  /** The daughters, and last the ancestor if the user gave protoforms. */
  readonly languages: FamilyTable["daughters"];
  private readonly compared: ComparedTable;
  private readonly predictors: Predictor[] = [];

  constructor(private readonly table: FamilyTable) {
    const ordered = forMethod(table);
    const { daughters, ancestor, reading } = ordered;
    this.languages = ancestor === undefined ? daughters : [...daughters, { name: ancestor, reading }];
    this.compared = compareTable(ordered, { withStrangers: true });
  }

  /** Nothing if the row has no form to go by. */
  predict(
    forms: readonly (Word | null | undefined)[],
    language: number,
    row: number,
  ): PredictedForm | undefined {
    const { sounds, scores, alignments } = this.compared;
    const { name, reading } = this.languages[language]!;
    this.predictors[language] ??= new Predictor(language, alignments, sounds);
    const known = this.languages.map((_, at) =>
      at !== language && forms[at]?.length
        ? sounds.encode(shownForm(forms[at], this.table.reading))
        : undefined,
    );
    const [best, ...others] = this.predictors[language].predict(alignRow(known, scores));
    const written = ({ form }: Prediction) => spaced(spelledForm(sounds.decode(form), reading));
    const rivals = others.filter(({ chance }) => chance >= RIVAL).map(written);
    return (
      best && {
        row,
        language: name,
        form: written(best),
        confidence: Math.round(100 * best.chance) / 100,
        rivals,
      }
    );
  }
}
