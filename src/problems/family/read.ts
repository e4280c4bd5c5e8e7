import { isMissing } from "../../formats/cell.ts";
import { stressMarking } from "../../formats/conventions.ts";
import type { SpellingOptions } from "../../formats/language-readings.ts";
import { readingsOf } from "../../formats/language-readings.ts";
import type { Language, Lexicon, WrittenForm } from "../../formats/lexicon.ts";
import { ancestorIn } from "../../formats/lexicon.ts";
import { areNumberedByConcept, formOf } from "../../formats/long-table.ts";
import type { PairOptions } from "../../formats/pairs.ts";
import type { Reading } from "../../formats/reading.ts";
import { readSpellings, shownForm } from "../../formats/reading.ts";
import { groupBy } from "../../grouping.ts";
import { InputError } from "../../input-error.ts";
import { checkLimit } from "../../limits.ts";
import { count } from "../../reports/wording.ts";
import { cognateSetsIn, relatedAmong } from "./comparison/cognates.ts";
import { Sounds } from "./comparison/sounds.ts";
import { parseNewick } from "./newick.ts";
import type { CognateSet, FamilyTable } from "./table.ts";
export interface FamilyReadOptions extends SpellingOptions, Pick<PairOptions, "stress"> {
  /** The column with the protoforms that are known so far. */
  readonly from?: string;
  /** The languages to compare. By default, all. */
  readonly daughters?: readonly string[];
  /** A row holds words of one meaning, which need not be cognate. A list without cognate sets is always read so. */
  readonly byMeaning?: boolean;
  /** A tree of all the daughters or of some, in Newick. */
  readonly newick?: string;
}

/** The words of a row, of a cognate set or of a meaning, as they were typed. The ancestor is the last language. */
interface WrittenRow {
  readonly gloss?: string;
  readonly line?: number;
  readonly cells: readonly (WrittenForm & { readonly language: number })[];
}

function rowsOf(lexicon: Lexicon, languages: readonly Language[], byMeaning: boolean): WrittenRow[] {
  const { entries, glosses } = lexicon;
  if (!entries) {
    const columns = languages.map((language) => lexicon.formsOf(language));
    return columns[0]!.map(({ line }, row) => ({
      line,
      gloss: glosses?.[row] || undefined,
      cells: columns.map((forms, language) => ({ ...forms[row]!, language })),
    }));
  }
  const keys = languages.map(({ name }) => name.normalize("NFKC").toLowerCase());
  const isLocal = areNumberedByConcept(entries.filter(({ language }) => language === languages[0]!.name));
  const placed = entries.flatMap((entry) => {
    const language = keys.indexOf(entry.language.normalize("NFKC").toLowerCase());
    const sets = byMeaning
      ? [entry.concept]
      : entry.cognateSets.map((set) => (isLocal ? `${entry.concept}\t${set}` : set));
    return language < 0 || entry.aside ? [] : sets.map((set) => ({ set, entry, language }));
  });
  return [...groupBy(placed, ({ set }) => set).values()].map((words) => ({
    line: words[0]!.entry.line,
    gloss: words[0]!.entry.concept || undefined,
    cells: words.map(({ entry, language }) => ({ text: formOf(entry), line: entry.line, language })),
  }));
}

/** The daughters that the options choose, and the ancestor if the file has one. */
function languagesFor(lexicon: Lexicon, { from, daughters: names }: FamilyReadOptions) {
  const marked = lexicon.languages.filter(({ role }) => role === "ancestor");
  const ancestor = from !== undefined || marked.length > 0 ? ancestorIn(lexicon, { from }) : undefined;
  const daughters = names
    ? [...new Set(names.map((name) => ancestorIn(lexicon, { from: name })))]
    : lexicon.languages.filter(({ role }) => role !== "aside" && role !== "ancestor");
  const chosen = daughters.filter((language) => language !== ancestor);
  if (chosen.length < 2)
    throw new InputError(
      `${lexicon.name} has ${count(chosen.length, "daughter language")}, and the comparative method needs two or more. ` +
        "For one daughter of a known ancestor, use verner induce.",
    );
  checkLimit("daughters", chosen.length, lexicon.name);
  const twice = chosen.find(({ name }, at) => chosen.findIndex((other) => other.name === name) < at);
  if (twice) throw new InputError(`${lexicon.name} has two columns called ${twice.name}. Rename one.`);
  return { ancestor, daughters: chosen };
}

/** Reads a table of related languages, or a long list of them. */
export function familyTableIn(lexicon: Lexicon, options: FamilyReadOptions = {}) {
  const { name, notices } = lexicon;
  const chosen = languagesFor(lexicon, options);
  const languages = [...chosen.daughters, ...(chosen.ancestor ? [chosen.ancestor] : [])];
  const root = chosen.daughters.length;
  const byMeaning =
    options.byMeaning || lexicon.entries?.every(({ cognateSets }) => cognateSets.length === 0) || false;
  if (byMeaning && lexicon.entries?.every(({ concept }) => concept === ""))
    throw new InputError(
      `${name} has neither cognate sets nor meanings, so its words cannot be compared. Add a column CONCEPT.`,
    );
  const written = rowsOf(lexicon, languages, byMeaning);
  const cells = groupBy(
    written.flatMap(({ cells }) => cells.filter(({ text }) => !isMissing(text))),
    ({ language }) => language,
  );
  checkLimit("familyForms", [...cells.values()].flat().length, name);
  const readings = readingsOf(
    languages.map((_, at) => ({ forms: cells.get(at) ?? [] })),
    options,
    lexicon,
  );
  const rows = written.map(({ cells }) =>
    cells.flatMap(({ text, line, language }) => {
      const forms = readSpellings(
        text,
        readings[language]!,
        notices.at(line),
        `${name}, line ${line}: a form`,
      );
      return forms
        .slice(0, byMeaning && language < root ? undefined : 1)
        .map((form) => ({ language, form, line }));
    }),
  );
  const marking = languages.map((_, at) =>
    stressMarking(rows.flat().flatMap(({ language, form }) => (language === at ? [form] : []))),
  );
  const ignoreStress = options.stress
    ? options.stress === "ignore"
    : marking.some((kind) => kind !== "none") && marking.some((kind) => kind !== "even");
  if (ignoreStress && !options.stress)
    notices.add("Stress is left out, since the languages mark it unevenly");
  const letters = [...new Map(readings.flatMap(({ letters = [] }) => letters).reverse())].reverse();
  const own = readings[root];
  const reading: Reading = {
    ...(own ?? readings[0]!),
    letters,
    spellings: own && cells.has(root) ? own.spellings : letters,
    ignoreStress,
  };

  const sounds = new Sounds();
  const coded = rows.map((words) =>
    words.map(({ language, form }) => ({ language, form: sounds.encode(shownForm(form, reading)) })),
  );
  const firsts = coded.map((words) =>
    chosen.daughters.map((_, at) => words.find(({ language }) => language === at)?.form),
  );
  const empty = chosen.daughters.filter((_, at) => !cells.has(at));
  const related = rows.length === 0 ? [] : relatedAmong(firsts, sounds).filter((at) => cells.has(at));
  if (related.length < 2)
    throw new InputError(
      empty.length >= root - 1
        ? `${name} has forms of fewer than two languages.`
        : `The languages of ${name} look unrelated: the words of a row are no more alike than those of different rows. ` +
            "So nothing is reconstructed. Check that no column has slipped by a row.",
    );
  for (const [at, language] of chosen.daughters.entries())
    if (!related.includes(at))
      notices.add(
        `Left out ${language.name}, which ${cells.has(at) ? "looks unrelated to the others" : "has no forms"}`,
      );

  const isKept = ({ language }: { language: number }) => language === root || related.includes(language);
  const groups = byMeaning
    ? cognateSetsIn(
        coded.map((words) => words.filter(isKept)),
        sounds,
        languages.length,
      )
    : rows.map((words) => [[...words.filter(isKept).keys()]]);
  const sets = groups.flatMap((divided, row) =>
    divided.map((group): CognateSet => {
      const words = group.map((at) => rows[row]!.filter(isKept)[at]!);
      const of = (language: number) => words.find((word) => word.language === language)?.form;
      for (const word of words)
        if (of(word.language) !== word.form)
          notices.add("Took the first of a language's words in one cognate set", word.line);
      const { gloss, line } = written[row]!;
      return {
        forms: related.map((language) => of(language) ?? null),
        ...(of(root) && { protoform: of(root) }),
        row,
        gloss,
        line,
        lines: [...related, root].map((at) => words.find(({ language }) => language === at)?.line ?? null),
      };
    }),
  );
  const daughters = related.map((at) => ({
    name: languages[at]!.name,
    reading: { ...readings[at]!, ignoreStress },
  }));
  const table: FamilyTable = {
    daughters,
    ancestor: chosen.ancestor?.name,
    reading,
    sets,
    rows: rows.length,
    ...(byMeaning && { judged: true }),
    ...(options.newick !== undefined && {
      tree: parseNewick(
        options.newick,
        daughters.map(({ name }) => name),
      ),
    }),
  };
  return { table, notices: notices.sentences };
}
