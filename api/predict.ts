import { settingsOf } from "../graphs/options.ts";
import { TABLE } from "../host/option-names.ts";
import { type RunRecord, readRecord, savedResult } from "../host/run-folder.ts";
import { openLexicon } from "../host/word-files.ts";
import { nameKey } from "../src/formats/header.ts";
import { Notices } from "../src/formats/notices.ts";
import { readForm, spelledForm } from "../src/formats/reading.ts";
import type { TableOptions } from "../src/formats/table.ts";
import { InputError } from "../src/input-error.ts";
import { checkOptions } from "../src/option-check.ts";
import { spaced } from "../src/phonology/word.ts";
import { FamilyHypotheses } from "../src/problems/family/hypotheses.ts";
import { forMethod } from "../src/problems/family/order.ts";
import type { PredictedForm } from "../src/problems/family/predict.ts";
import { FamilyPredictor } from "../src/problems/family/predict.ts";
import type { FamilyTable } from "../src/problems/family/table.ts";
import type { FamilyTask } from "../src/problems/family/task.ts";
import { hypothesisOfRun } from "./fork.ts";
import type { Reconstructed } from "./reconstruct.ts";
import { savedBranches } from "./review/family-run.ts";

export interface Predictions {
  /** One for each row, from each heading to its form. A cell that cannot be predicted stays `?`. */
  readonly rows: readonly Record<string, string>[];
  readonly predictions: readonly PredictedForm[];
  readonly notices: readonly string[];
}

const WANTED = /^\s*[?？]\s*$/u;

/** The run's own table, with every empty cell wanted. */
function gapsOf({ sets, daughters }: FamilyTable): Record<string, string>[] {
  return sets.map(({ forms, gloss }) => ({
    ...(gloss && { Gloss: gloss }),
    ...Object.fromEntries(
      daughters.map(({ name, reading }, at) => [
        name,
        forms[at] ? spaced(spelledForm(forms[at], reading)) : "?",
      ]),
    ),
  }));
}

async function rowsAt(path: string, options: TableOptions) {
  const lexicon = await openLexicon(path, options, "languages");
  if (lexicon.entries)
    throw new InputError(
      `${lexicon.name} has a row for each word. Give a table with a column for each language.`,
    );
  const columns = lexicon.languages.map((language) => [language.name, lexicon.formsOf(language)] as const);
  const rows = (columns[0]?.[1] ?? []).map((_, row) =>
    Object.fromEntries(columns.map(([name, cells]) => [name, cells[row]!.text.trim()])),
  );
  return { rows, notices: lexicon.notices };
}

/** A run that has no laws yet, or whose hypotheses are those of Verner 0.2, predicts from its words alone. */
async function predictorOf(
  run: string,
  table: FamilyTable,
  settings: RunRecord["settings"],
): Promise<FamilyPredictor> {
  const saved = savedResult(run) as Partial<Reconstructed> | undefined;
  if (!saved?.branches || !saved.relatedness)
    return new FamilyPredictor(new FamilyHypotheses(forMethod(table), settingsOf(settings).grammar));
  const { task, hypothesis } = await hypothesisOfRun(run, saved.node);
  const { family } = task as FamilyTask;
  const branches = savedBranches(run, table, saved);
  return new FamilyPredictor(family, { history: family.historyOf(hypothesis), branches });
}

/** Fills each cell `?` of a table from the rest of its row, or without a table each gap of the run's own. */
export async function predict(run: string, path?: string, options: TableOptions = {}): Promise<Predictions> {
  checkOptions(options, TABLE);
  const { task, settings } = readRecord(run);
  if (task.kind !== "family") throw new InputError(`${run} is not a run of verner reconstruct.`);
  const table = task.data as unknown as FamilyTable;
  const { rows, notices } =
    path === undefined ? { rows: gapsOf(table), notices: new Notices() } : await rowsAt(path, options);
  const predictor = await predictorOf(run, table, settings);
  const { languages } = predictor;
  const headings = Object.keys(rows[0] ?? {});
  const columns = languages.map(
    ({ name }) =>
      headings.find((heading) => heading === name) ??
      headings.find((heading) => nameKey(heading) === nameKey(name)),
  );
  const names = languages.map(({ name }) => name).join(", ");
  if (columns.filter(Boolean).length < 2)
    throw new InputError(`The table must have two or more of the run's languages: ${names}.`);
  const stranger = headings.find(
    (heading) => !columns.includes(heading) && rows.some((row) => WANTED.test(row[heading]!)),
  );
  if (stranger)
    throw new InputError(`The table asks for forms of ${stranger}, but the run has only ${names}.`);

  const predictions: PredictedForm[] = [];
  const filled = rows.map((cells, row) => {
    const texts = columns.map((heading) => (heading === undefined ? "" : cells[heading]!));
    const forms = texts.map((text, at) => (WANTED.test(text) ? [] : readForm(text, languages[at]!.reading)));
    const found = columns.flatMap((heading, at) => {
      if (heading === undefined) return [];
      if (!WANTED.test(texts[at]!))
        return [[heading, spaced(spelledForm(forms[at]!, languages[at]!.reading))]];
      const predicted = predictor.predict(forms, at, row);
      if (predicted) predictions.push({ ...predicted, language: heading });
      else notices.add(`Row ${row + 1} has no form to predict from`);
      return [[heading, predicted?.form ?? "?"]];
    });
    return { ...cells, ...Object.fromEntries(found) };
  });
  if (!rows.some((cells) => Object.values(cells).some((cell) => WANTED.test(cell))))
    notices.add("No cell has ?, so nothing is predicted");
  return { rows: filled, predictions, notices: notices.sentences };
}
