import { shownForm, spelledForm } from "../../formats/reading.ts";
import { spaced, type Word } from "../../phonology/word.ts";
import type { Branches } from "./branches.ts";
import { alignRow, withProtoform } from "./comparison/multiple-alignment.ts";
import { type Prediction, Predictor } from "./comparison/predictor.ts";
import type { Column } from "./comparison/sounds.ts";
import type { FamilyHypotheses } from "./hypotheses.ts";
import type { History } from "./model/history.ts";
import { historyUnder } from "./revision/words.ts";
import type { FamilyTable } from "./table.ts";

export interface PredictedForm {
  readonly row: number;
  readonly language: string;
  readonly form: string;
  /** How likely the whole form is thought to be, and the next likeliest forms. */
  readonly confidence: number;
  readonly rivals: readonly string[];
  /** The protoform that the rest of the row points to, and what the language's laws alone make of it. */
  readonly protoform?: string;
  readonly regular?: string;
}

/** A form is named as a rival if it is at least this likely. */
const RIVAL = 0.15;

/** The protoform of a set that is not one of a history's own, by its changes. None if it has a sound that they lack. */
function protoformOf(columns: readonly Column[], known: History): Word {
  const { prices } = known.model;
  if (columns.some((column) => column.some((sound) => sound >= prices.rarities.length))) return [];
  const { model, root } = historyUnder(known, columns);
  return model.sets.wordOf(root, 0);
}

/**
 * Predicts the forms that cognate sets lack. The laws derive each from its protoform. A regression on the sisters' own
 * sounds overrules them where it is sure, since it knows the sporadic changes and the affixes that near sisters share.
 */
export class FamilyPredictor {
  /** The daughters, and last the ancestor if the user gave protoforms. */
  readonly languages: FamilyTable["daughters"];
  private readonly predictors: Predictor[] = [];
  private readonly derivations;

  constructor(
    private readonly family: FamilyHypotheses,
    private readonly laws?: { readonly history: History; readonly branches: Branches },
  ) {
    const { daughters, ancestor, reading } = family.table;
    this.languages = ancestor === undefined ? daughters : [...daughters, { name: ancestor, reading }];
    this.derivations = daughters.map(({ name }) => laws?.branches.derivationTo(name));
  }

  /** Nothing if the row has no form to go by. */
  predict(
    forms: readonly (Word | null | undefined)[],
    language: number,
    row: number,
  ): PredictedForm | undefined {
    const { table, compared } = this.family;
    const { sounds, scores, wholeAlignments } = compared;
    const { name, reading } = this.languages[language]!;
    this.predictors[language] ??= new Predictor(language, wholeAlignments, sounds);
    const known = this.languages.map((_, at) =>
      at !== language && forms[at]?.length ? sounds.encode(shownForm(forms[at], table.reading)) : undefined,
    );
    const columns = alignRow(known, scores);
    const protoform = this.laws ? protoformOf(columns, this.laws.history) : [];
    const regular = protoform.length > 0 && (this.derivations[language]?.(protoform) ?? protoform);
    const [best, ...others] = this.predictors[language].predict(
      columns,
      regular ? withProtoform(columns, language, sounds.encode(regular), scores) : undefined,
    );
    const written = ({ form }: Prediction) => spaced(spelledForm(sounds.decode(form), reading));
    return (
      best && {
        row,
        language: name,
        form: written(best),
        confidence: Math.round(100 * best.chance) / 100,
        rivals: others.filter(({ chance }) => chance >= RIVAL).map(written),
        ...(regular && {
          protoform: spaced(spelledForm(protoform, table.reading)),
          regular: spaced(spelledForm(regular, reading)),
        }),
      }
    );
  }
}
