import { platform } from "#platform";
import { daughterReading } from "../../src/derivation/backward/ancestor-finder.ts";
import { type Etymology, findEtymologies } from "../../src/etymologies/etymologies.ts";
import type { Stepwise } from "../../src/etymologies/reflex-finder.ts";
import type { Cells } from "../../src/formats/forms.ts";
import { glossedCells, headwordsIn, protoformsIn, readHeadwords } from "../../src/formats/headwords.ts";
import { ancestorIn, languagesCalled } from "../../src/formats/lexicon.ts";
import { lexiconOf, parseLexicon } from "../../src/formats/parse-lexicon.ts";
import { cascadeKeyOf, nameOfLanguage, newId, optionsOf, type Project } from "../../src/formats/project.ts";
import { type Source, sourceAmong, textSource } from "../../src/formats/source.ts";
import { rowOnLine, type TableOptions, tableOf } from "../../src/formats/table.ts";
import { etymologyTable } from "../../src/reports/etymology-tables.ts";
import { delimited } from "../../src/reports/formats/delimited.ts";
import { percent } from "../../src/reports/wording.ts";
import { dictionaryOf, type NewPair } from "../document/dictionary-edits.ts";
import { type DerivedList, listsUnder } from "./lists.ts";
import { inPageTerms } from "./page-terms.ts";
import type { Running } from "./searches.ts";

const LEAST_CONFIDENCE = 0.5;

/** The words of one of the project's two languages in a list. Without a header the word comes first, as the page asks. */
async function cellsIn(
  source: Source,
  project: Project,
  language: string,
  options: TableOptions = {},
): Promise<Cells> {
  const lexicon = await parseLexicon(source, options, "forms");
  const [first, second] = lexicon.languages;
  if (first && second && lexicon.languages.every(({ name }) => /^\d+$/.test(name))) {
    const [words, glosses] = [glossedCells(lexicon, first), lexicon.formsOf(second)];
    return { ...words, cells: words.cells.map((cell, row) => ({ ...cell, gloss: glosses[row]!.text })) };
  }
  const [named] = languagesCalled(lexicon, nameOfLanguage(project, language));
  const choose = language === project.options.from ? protoformsIn : headwordsIn;
  return glossedCells(lexicon, named ?? choose(lexicon));
}

/** A file's words of one language, as the text that the page keeps. */
export async function dictionaryText(
  project: Project,
  language: string,
  files: readonly Source[],
  options: TableOptions,
) {
  const { cells } = await cellsIn(sourceAmong(files), project, language, options);
  const hasMarks = cells.some(({ aside }) => aside);
  const rows = cells.map(({ text, gloss = "", aside = "" }) => [text, gloss, aside]);
  const table = [
    [language === project.options.from ? "protoform" : "form", "gloss", "status"],
    ...rows.filter(([text]) => text),
  ];
  return table
    .map((row) =>
      row
        .slice(0, hasMarks ? 3 : 2)
        .map((cell) => cell.replace(/\s+/g, " "))
        .join("\t"),
    )
    .join("\n");
}

async function unlessStopped<Result>(work: Stepwise<Result>, total: number, { signal, onProgress }: Running) {
  for (let done = 0; !signal.aborted; done++) {
    const step = work.next();
    if (step.done) return step.value;
    onProgress({ status: `Searching the dictionary: ${percent(Math.min(1, done / total))}` });
    await platform.yieldToEvents();
  }
  return undefined;
}

export interface Match extends Etymology {
  readonly pair: NewPair;
  /** The laws that change it, as they are typed. */
  readonly lawTexts: readonly string[];
}

/** Seeks the reflexes of the listed protoforms, or else of the table's. Nothing if it is stopped. */
export async function findReflexes(running: Running, project: Project) {
  const { from, to } = project.options as { from: string; to: string };
  const [{ rules, strata, laws, pairs, reading }] = listsUnder(project, cascadeKeyOf(project)) as [
    DerivedList,
  ];
  const pasted = (name: string, language: string) =>
    cellsIn(textSource(name, dictionaryOf(project, language)), project, language);
  const isListed = dictionaryOf(project, from).trim() !== "";
  const lexicon = lexiconOf(tableOf(project));
  const own = glossedCells(lexicon, ancestorIn(lexicon, optionsOf(project)));
  const old = isListed ? await pasted("The list of protoforms", from) : own;
  const present = await pasted("The dictionary", to);
  const segments = [...new Set(pairs.flatMap(({ protoform }) => protoform))];
  const protoforms = readHeadwords(old, reading);
  const dictionary = readHeadwords(present, daughterReading({ rules, strata, reading, segments }));
  const daughter = { rules, strata, reading, pairs, dictionary };
  const found = await unlessStopped(
    findEtymologies(daughter, protoforms, LEAST_CONFIDENCE),
    2 * protoforms.length,
    running,
  );
  if (!found) return undefined;

  // A new row is written as the table's own are: as typed, or with spaces between the segments.
  const written = own.cells.filter(({ text }) => text);
  const isSpaced = 2 * written.filter(({ text }) => text.trim().includes(" ")).length > written.length;
  const matches = found
    .filter(({ confidence }) => confidence !== null)
    .map((match): Match => {
      const [etymon, word] = [old.cells[match.protoform]!, present.cells[match.word]!];
      const pair = {
        protoform: isSpaced ? match.etymon : etymon.text,
        reflex: isSpaced ? match.reflex : word.text,
        gloss: match.gloss ?? match.protoformGloss ?? "",
        note: `proposed: confidence ${percent(match.confidence!)}`,
        row: isListed ? undefined : rowOnLine(project, etymon.line),
        newRow: newId(),
      };
      return { ...match, pair, lawTexts: match.laws.map((law) => laws[law]!.line.text) };
    });
  return {
    matches,
    searched: {
      protoforms: protoforms.length,
      words: dictionary.length,
      known: found.length - matches.length,
    },
    table: delimited(etymologyTable(daughter, found), "\t"),
    notices: [
      ...(isListed ? old.notices.sentences.map((notice) => `In the protoforms: ${notice}`) : []),
      ...present.notices.sentences.map((notice) => `In the dictionary: ${notice}`),
    ].map(inPageTerms),
  };
}

export type Reflexes = NonNullable<Awaited<ReturnType<typeof findReflexes>>>;
