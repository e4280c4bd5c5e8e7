import { setImmediate } from "node:timers/promises";
import { TABLE } from "../host/option-names.ts";
import { holdsRun } from "../host/run-folder.ts";
import { openWords } from "../host/word-files.ts";
import {
  AncestorFinder,
  type Candidate,
  type WordAncestors,
} from "../src/derivation/backward/ancestor-finder.ts";
import { type AncestorSource, ancestorModel } from "../src/derivation/backward/ancestor-model.ts";
import { checkMisdecoding } from "../src/formats/conventions.ts";
import {
  type Cells,
  cellsOf,
  formsIn,
  parseCellsOfForms,
  parseCellsOfReflexes,
} from "../src/formats/forms.ts";
import type { LanguageChoice } from "../src/formats/lexicon.ts";
import { letteredForm } from "../src/formats/reading.ts";
import { isProjectFile } from "../src/formats/source.ts";
import { surveySymbols } from "../src/formats/symbols.ts";
import type { TableOptions } from "../src/formats/table.ts";
import { InputError } from "../src/input-error.ts";
import { checkOptions } from "../src/option-check.ts";
import { isMark, spaced, type Word } from "../src/phonology/word.ts";
import { remember } from "../src/remember.ts";
import { compileCascade } from "../src/rules/cascade.ts";
import { cascadeOf, type EnterOptions, layersOfRows } from "../src/rules/entering.ts";
import { allLawsOf, withLettersOf } from "../src/rules/own-letters.ts";
import { checkCapitals, type RuleFile } from "../src/rules/rule-file.ts";
import type { Stratum } from "../src/rules/stratum.ts";
import { readingOfWords } from "./daughter-reading.ts";
import { listOfRun, witnessesAt } from "./review/materials.ts";
import { type RuleSource, ruleFileFrom } from "./rule-source.ts";

export interface AncestorsOptions extends TableOptions, LanguageChoice, EnterOptions {
  /** Words of the ancestor, by whose sequences candidates are ranked: a list, a table or a run. Default: the run's own. */
  readonly protoforms?: string | readonly string[];
  /** The path of an orthography profile for the words, where it is not the ancestor's. */
  readonly profile?: string;
  /** The most candidates for a word. Default 20. */
  readonly top?: number;
  /** The words are loans, which missed this many of the first laws. */
  readonly entersAfter?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface AncestorsResult {
  /** For each row, in order, the protoforms that give its word, the likeliest first. */
  readonly candidates: readonly (readonly Candidate[])[];
  /** One for each row. */
  readonly words: readonly Omit<WordAncestors, "candidates">[];
  /** What was taken to be known of the ancestor. `protoforms` is their number. */
  readonly ancestor: {
    readonly source: AncestorSource;
    readonly protoforms: number;
    readonly sounds: readonly string[];
  };
  readonly notices: readonly string[];
}

const MOST_CANDIDATES = 1000;

function checkWhole(name: string, value: number, least: number, most: number): void {
  if (!Number.isInteger(value) || value < least || value > most)
    throw new InputError(`The option ${name} must be a whole number from ${least} to ${most}.`);
}

/** The protoforms of a run, which are read already, or those that a file or a program gives as text. */
async function protoformsFor(
  rules: RuleSource,
  words: unknown,
  file: RuleFile,
  options: AncestorsOptions,
): Promise<{ read?: readonly Word[]; typed?: Cells }> {
  const { protoforms: given, from } = options;
  if (from !== undefined && (typeof given !== "string" || holdsRun(given)))
    throw new InputError(
      "--from names a column of the table that --protoforms gives. For the words, use --to.",
    );
  if (given !== undefined && typeof given !== "string")
    return { typed: cellsOf(given, "The list of protoforms") };
  if (given !== undefined && !holdsRun(given)) {
    const table = given === words ? options : { from };
    return { typed: await parseCellsOfForms(await openWords(given), file.reading, table) };
  }
  const source = given ?? (typeof rules === "string" && isProjectFile(rules) ? rules : undefined);
  const list = source ? await witnessesAt(source, file, given ? {} : { to: options.to }) : listOfRun(rules);
  return { read: list?.pairs.map(({ protoform }) => protoform) };
}

/** Runs laws backwards on some words, or on those of the list or table at a path. */
export async function ancestors(
  rules: RuleSource,
  words: readonly string[] | string,
  options: AncestorsOptions = {},
): Promise<AncestorsResult> {
  checkOptions(options, [
    ...TABLE,
    "from",
    "to",
    "protoforms",
    "profile",
    "top",
    "entersAfter",
    "enter",
    "signal",
    "onProgress",
  ]);
  const { top = 20, entersAfter = 0, signal, onProgress } = options;
  const given = await ruleFileFrom(rules, options.to);
  if (given.reading.raw)
    throw new InputError("These are replace programs. Only sound laws are run backwards.");
  checkWhole("top", top, 1, MOST_CANDIDATES);
  checkWhole("entersAfter", entersAfter, 0, given.rules.length);
  if (entersAfter > 0 && options.enter !== undefined)
    throw new InputError("Give enter or entersAfter, and not both.");

  const typed =
    typeof words === "string"
      ? await parseCellsOfReflexes(await openWords(words), options)
      : cellsOf(words, "The list");
  const known = await protoformsFor(rules, words, given, options);
  const lists = known.typed ? [typed, known.typed] : [typed];
  for (const { cells, name } of lists) checkMisdecoding(cells, name);
  const texts = lists.flatMap(({ cells }) => cells.map(({ text }) => text));
  const file = withLettersOf(given, texts, typed);
  const reading = await readingOfWords(file, options.profile);
  const reflexes = formsIn(typed, reading).forms;
  surveySymbols(
    reflexes.map((form, at) => ({ form, line: typed.cells[at]!.line })),
    reading,
    typed,
  );
  const forms = known.typed ? formsIn(known.typed, file.reading).forms : (known.read ?? []);
  const protoforms = [...new Map(forms.map((form) => [spaced(form), form])).values()].filter(
    ({ length }) => length > 0,
  );
  if (known.typed && protoforms.length === 0) throw new InputError(`${known.typed.name} has no protoforms.`);
  checkCapitals(given, [...reflexes, ...protoforms]);

  const { model, source } = ancestorModel({ ...file, rules: allLawsOf(file) }, protoforms, reflexes);
  const layers = entersAfter > 0 ? [] : layersOfRows(file, typed, options);
  const finders = new Map<Stratum | undefined, AncestorFinder>();
  const finderFor = (layer?: Stratum) =>
    remember(finders, layer, () => {
      const own = cascadeOf(file, layer);
      if (!layer || file.strata?.includes(layer)) return new AncestorFinder(own, model, entersAfter);
      // A word that enters at a stage may look like the words of that stage.
      const earlier = compileCascade(file.rules.slice(0, layer.entersAfter), file.reading);
      const known = [...protoforms, ...protoforms.map((form) => earlier.apply(form))];
      return new AncestorFinder(own, ancestorModel(own, known, reflexes).model);
    });
  const found: WordAncestors[] = [];
  onProgress?.(0, reflexes.length);
  for (const [row, reflex] of reflexes.entries()) {
    found.push(finderFor(layers[row]).find(reflex, top));
    onProgress?.(found.length, reflexes.length);
    await setImmediate(undefined, { signal });
  }
  const mayBeLoan = ({ form, candidates }: WordAncestors, row: number) =>
    form !== "" && candidates.length === 0 && !typed.cells[row]!.stratum;
  if (file.strata?.length && entersAfter === 0 && options.enter === undefined)
    for (const [row, word] of found.entries())
      if (mayBeLoan(word, row))
        typed.notices.add(
          "Found no protoform for a word that was taken as inherited",
          typed.cells[row]!.line,
          `--enter ${file.strata[0]!.name} takes the words as loans.`,
        );
  const sounds = model.sounds
    .map((code) => model.inventory.segments[code]!)
    .filter((sound) => !isMark(sound));
  return {
    candidates: found.map(({ candidates }) => candidates),
    words: found.map(({ candidates: _, ...word }) => word),
    ancestor: { source, protoforms: protoforms.length, sounds: letteredForm(sounds, file.reading) },
    notices: [
      ...typed.notices.sentences,
      ...(known.typed?.notices.sentences.map((notice) => `In the protoforms: ${notice}`) ?? []),
    ],
  };
}
