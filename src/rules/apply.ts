import { checkMisdecoding } from "../formats/conventions.ts";
import { type Cells, type FormsOptions, formsIn } from "../formats/forms.ts";
import { letteredForm, shownForm, spelledForm } from "../formats/reading.ts";
import { surveySymbols } from "../formats/symbols.ts";
import { InputError } from "../input-error.ts";
import { remember } from "../remember.ts";
import { hintsFor } from "./apply-hints.ts";
import { type Cascade, compileCascade } from "./cascade.ts";
import { type EnterOptions, layersOfRows } from "./entering.ts";
import { withLettersOf } from "./own-letters.ts";
import type { RuleFile } from "./rule-file.ts";
import { checkCapitals } from "./rule-file.ts";
import { lawsOfLayer, type Stratum } from "./stratum.ts";

export interface ApplyOptions extends FormsOptions, EnterOptions {
  /** Leave out the spaces between segments. */
  readonly join?: boolean;
  /** Also give each form as it was at each of the file's stages. */
  readonly stages?: boolean;
}

export interface Applied {
  /** One for each row, in order: its segments with spaces between, or raw characters as they are. */
  readonly forms: readonly string[];
  /** A loan has an empty form at the stages before it entered. */
  readonly stages?: readonly { readonly name: string; readonly forms: readonly string[] }[];
  readonly notices: readonly string[];
}

/** Runs a rule file on some forms, which are read as it says. */
export function applyRuleFile(given: RuleFile, typed: Cells, options: ApplyOptions = {}): Applied {
  const { cells, notices } = typed;
  if (!given.reading.raw) checkMisdecoding(cells, typed.name);
  const file = withLettersOf(
    given,
    cells.map(({ text }) => text),
    typed,
  );
  const { reading, rules, stages = [] } = file;
  if (options.stages && stages.length === 0)
    throw new InputError(
      "The rule file has no stages. Name one on a line of its own, as in @stage Old French.",
    );
  const words = formsIn(typed, reading).forms;
  checkCapitals(given, words);
  if (!reading.raw)
    surveySymbols(
      words.map((form, at) => ({ form, line: cells[at]!.line })),
      reading,
      typed,
    );
  const between = reading.raw || options.join ? "" : " ";
  const layers = layersOfRows(file, typed, options);
  const formsAfter = (laws: number, spell: typeof spelledForm) => {
    const cascades = new Map<Stratum | undefined, Cascade>();
    const compiled = (layer?: Stratum) => compileCascade(lawsOfLayer(rules.slice(0, laws), layer), reading);
    return words.map((word, row) => {
      const layer = layers[row];
      // A row with no form stays empty, though a law inserts at an edge. A raw string may well be empty.
      if ((word.length === 0 && !reading.raw) || (layer && laws < layer.entersAfter)) return "";
      const form = remember(cascades, layer, () => compiled(layer)).apply(word);
      return spell(shownForm(form, reading), reading).join(between);
    });
  };
  return {
    forms: formsAfter(rules.length, spelledForm),
    ...(options.stages && {
      stages: stages.map(({ name, after }) => ({ name, forms: formsAfter(after, letteredForm) })),
    }),
    // The hints take every word through every law.
    notices: [...notices.sentences, ...(layers.some(Boolean) ? [] : hintsFor(file, words))],
  };
}
