import { basename, extname, join } from "node:path";
import { DAUGHTERS_OF_RUN, readRuleFile } from "../../host/rule-files.ts";
import { openLexicon } from "../../host/word-files.ts";
import {
  findCognateSets,
  type ProposedSet,
  type Sister,
  stepsFor,
} from "../../src/etymologies/cognate-sets.ts";
import type { Cells } from "../../src/formats/forms.ts";
import { cellsOfHeadwords, glossedCells, headwordsIn, readHeadwords } from "../../src/formats/headwords.ts";
import { type Language, languagesCalled } from "../../src/formats/lexicon.ts";
import { type Reading, readForm, shownForm } from "../../src/formats/reading.ts";
import type { TableOptions } from "../../src/formats/table.ts";
import { InputError } from "../../src/input-error.ts";
import { checkOptions } from "../../src/option-check.ts";
import { cognateTable, formIn } from "../../src/reports/etymology-tables.ts";
import { lawPrinter } from "../../src/rules/print.ts";
import { readingOfWords } from "../daughter-reading.ts";
import { idsFor } from "../review/family-files.ts";
import { reconstructionOfRun } from "../review/family-run.ts";
import {
  completed,
  DICTIONARY_SEARCH,
  type DictionarySearchOptions,
  leastConfidence,
  tableWriter,
} from "./dictionary-search.ts";
import type { HeadwordSource } from "./etymologies.ts";

/** A file whose headings or name say which daughters it has, or the words of a daughter that is named. */
export type DaughterDictionary = string | { readonly language: string; readonly words: HeadwordSource };

export interface CognateSetsResult {
  /** First those that join a set of the run, and then the new ones, the best supported first. */
  readonly sets: readonly ProposedSet[];
  /** Each daughter's laws, to which the words' `laws` point, and how many rows its dictionary has. */
  readonly dictionaries: readonly {
    readonly language: string;
    readonly rules: readonly string[];
    readonly words: number;
  }[];
  readonly notices: readonly string[];
}

async function cellsByDaughter(
  dictionary: DaughterDictionary,
  daughters: readonly Language[],
  table: TableOptions,
): Promise<[Language, Cells][]> {
  const { language, words } =
    typeof dictionary === "string" ? { language: undefined, words: dictionary } : { ...dictionary };
  const called = (name: unknown) => languagesCalled({ languages: daughters }, String(name))[0];
  const names = daughters.map(({ name }) => name).join(", ");
  const named = called(language);
  if (typeof dictionary !== "string" && !named)
    throw new InputError(`The run has no daughter called ${language}. It has ${names}.`);
  if (typeof words !== "string")
    return [[named!, cellsOfHeadwords(words, `The dictionary of ${named!.name}`)]];

  const lexicon = await openLexicon(words, table, "forms");
  const columns = (named ? [named] : daughters).flatMap((daughter) =>
    languagesCalled(lexicon, daughter.name).map((column): [Language, Cells] => [
      daughter,
      glossedCells(lexicon, column),
    ]),
  );
  if (columns.length > 0) return columns;
  if (lexicon.languages.length === 1) {
    // Only the run shows that the first line of a single column is a language's name.
    const { cells, ...origin } = glossedCells(lexicon, lexicon.languages[0]!);
    const heading = called(cells[0]?.text);
    if (heading && heading === (named ?? heading)) return [[heading, { ...origin, cells: cells.slice(1) }]];
  }
  const daughter = named ?? called(basename(words, extname(words)));
  if (daughter) return [[daughter, glossedCells(lexicon, headwordsIn(lexicon))]];
  throw new InputError(
    `${lexicon.name} does not show whose words it has. Give it as NAME=${words}, with one of ${names}.`,
  );
}

/** Proposes new cognate sets from a run of `reconstruct` and the dictionaries of some of its daughters. */
export async function cognateSets(
  run: string,
  dictionaries: readonly DaughterDictionary[],
  options: DictionarySearchOptions = {},
): Promise<CognateSetsResult> {
  checkOptions(options, DICTIONARY_SEARCH);
  if (!Array.isArray(dictionaries) || dictionaries.length === 0)
    throw new InputError(
      "The dictionaries must be a list of paths, or of objects with a language and its words.",
    );
  const [least, write] = [leastConfidence(options), tableWriter(options)];
  const reconstruction = await reconstructionOfRun(run);
  const { languages, etyma } = reconstruction;
  const ids = idsFor(languages);
  const daughters = languages.map((name, at) => ({ name, aliases: [ids[at]!] }));
  const typed = new Map<Language, Cells>();
  for (const dictionary of dictionaries)
    for (const [daughter, cells] of await cellsByDaughter(dictionary, daughters, {
      sheet: options.sheet,
      encoding: options.encoding,
    })) {
      if (typed.has(daughter))
        throw new InputError(`${daughter.name} has two dictionaries. Join them into one.`);
      typed.set(daughter, cells);
    }

  const segmentsOf = (form: string, reading: Reading) =>
    readForm(form, { ...reading, segmented: true, graphemes: [] });
  const sisters: Sister[] = [];
  for (const [language, daughter] of daughters.entries()) {
    if (!typed.has(daughter)) continue;
    const file = await readRuleFile(join(run, DAUGHTERS_OF_RUN, ids[language]!));
    const reading = await readingOfWords(file, options.profile);
    const pairs = etyma.flatMap((etymon) => {
      const form = formIn(etymon, language);
      if (!form || !etymon.protoform) return [];
      const reflex = shownForm(segmentsOf(form, reading), reading);
      return { protoform: segmentsOf(etymon.protoform, file.reading), reflex, gloss: etymon.gloss };
    });
    sisters.push({
      ...file,
      name: daughter.name,
      pairs,
      dictionary: readHeadwords(typed.get(daughter)!, reading),
    });
  }
  const known = etyma.map((etymon) => ({
    protoform: segmentsOf(etymon.protoform, sisters[0]!.reading),
    gloss: etymon.gloss,
    languages: languages.filter((_, language) => formIn(etymon, language)),
  }));
  const sets = await completed(findCognateSets(sisters, known, least), stepsFor(sisters, known), options);
  write?.(cognateTable(reconstruction, sets));
  const ofReading = [...typed.values()].flatMap(({ name, notices }) =>
    notices.sentences.map((notice) => `In ${name}: ${notice}`),
  );
  return {
    sets,
    dictionaries: sisters.map(({ name, rules, reading, dictionary }) => ({
      language: name,
      rules: rules.map(lawPrinter(reading)),
      words: dictionary.length,
    })),
    notices: [...reconstruction.notices, ...new Set(ofReading)],
  };
}
