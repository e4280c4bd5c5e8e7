import { openLexicon } from "../../host/word-files.ts";
import { type Etymology, findEtymologies } from "../../src/etymologies/etymologies.ts";
import type { Cells } from "../../src/formats/forms.ts";
import {
  cellsOfHeadwords,
  glossedCells,
  headwordsIn,
  protoformsIn,
  readHeadwords,
  type WrittenHeadword,
} from "../../src/formats/headwords.ts";
import type { Language, LanguageChoice, Lexicon } from "../../src/formats/lexicon.ts";
import type { TableOptions } from "../../src/formats/table.ts";
import { InputError } from "../../src/input-error.ts";
import { checkOptions } from "../../src/option-check.ts";
import { etymologyTable } from "../../src/reports/etymology-tables.ts";
import { lawsFor, strataFor } from "../../src/rules/list-for-laws.ts";
import { withLettersOf } from "../../src/rules/own-letters.ts";
import { lawPrinter } from "../../src/rules/print.ts";
import { checkCapitals } from "../../src/rules/rule-file.ts";
import { readingOfWords } from "../daughter-reading.ts";
import { cascadeAt, listAt, listOfRun, type WordSource } from "../review/materials.ts";
import type { RuleSource } from "../rule-source.ts";
import {
  completed,
  DICTIONARY_SEARCH,
  type DictionarySearchOptions,
  leastConfidence,
  tableWriter,
} from "./dictionary-search.ts";

export interface EtymologiesOptions extends DictionarySearchOptions, LanguageChoice {
  /** The etymologies that are known, which show the sporadic changes and the affixes. Default: the run's own. */
  readonly pairs?: WordSource;
}

export interface EtymologiesResult {
  /** In the order of the protoforms' rows. */
  readonly matches: readonly Etymology[];
  readonly rules: readonly string[];
  /** How many rows each list has. */
  readonly searched: { readonly protoforms: number; readonly words: number; readonly pairs: number };
  readonly notices: readonly string[];
}

/** The path of a list or a table, or its rows. */
export type HeadwordSource = string | readonly WrittenHeadword[];

async function cellsAt(
  source: HeadwordSource,
  name: string,
  options: TableOptions & LanguageChoice,
  choose: (lexicon: Lexicon) => Language,
): Promise<Cells> {
  if (typeof source !== "string") return cellsOfHeadwords(source, name);
  const lexicon = await openLexicon(source, options, "forms");
  return glossedCells(lexicon, choose(lexicon));
}

/** Finds the reflexes of some protoforms among the words of a dictionary. */
export async function etymologies(
  rules: RuleSource,
  protoforms: HeadwordSource,
  dictionary: HeadwordSource,
  options: EtymologiesOptions = {},
): Promise<EtymologiesResult> {
  checkOptions(options, [...DICTIONARY_SEARCH, "from", "to", "pairs"]);
  const { from, to, sheet, encoding } = options;
  if (protoforms === "-" && dictionary === "-") throw new InputError("Only one list can be standard input.");
  const [least, write] = [leastConfidence(options), tableWriter(options)];
  const given = await cascadeAt(rules, to);
  const table = { sheet, encoding };
  const old = await cellsAt(protoforms, "The list of protoforms", { ...table, from }, (lexicon) =>
    protoformsIn(lexicon, from),
  );
  const present = await cellsAt(dictionary, "The dictionary", { ...table, to }, (lexicon) =>
    headwordsIn(lexicon, to),
  );
  const file = withLettersOf(
    given,
    [...old.cells, ...present.cells].map(({ text }) => text),
    old,
  );
  const list = options.pairs === undefined ? listOfRun(rules) : await listAt(options.pairs, file, {});
  const etyma = readHeadwords(old, file.reading);
  const words = readHeadwords(present, await readingOfWords(file, options.profile));
  checkCapitals(
    given,
    [...etyma, ...words].flatMap(({ spellings }) => spellings),
  );

  const daughter = {
    rules: list ? lawsFor(file, list) : file.rules,
    strata: list ? strataFor(file, list) : file.strata,
    reading: file.reading,
    pairs: list?.pairs ?? [],
    dictionary: words,
  };
  const matches = await completed(findEtymologies(daughter, etyma, least), 2 * etyma.length, options);
  write?.(etymologyTable(daughter, matches));
  return {
    matches,
    rules: daughter.rules.map(lawPrinter(file.reading)),
    searched: { protoforms: etyma.length, words: words.length, pairs: daughter.pairs.length },
    notices: [
      ...old.notices.sentences.map((notice) => `In the protoforms: ${notice}`),
      ...present.notices.sentences.map((notice) => `In the dictionary: ${notice}`),
      ...(list?.notices.map((notice) => `In the pairs: ${notice}`) ?? []),
    ],
  };
}
