import { distance } from "fastest-levenshtein";
import { digest } from "../digest.ts";
import { groupBy } from "../grouping.ts";
import { InputError } from "../input-error.ts";
import { checkLimit } from "../limits.ts";
import type { Word } from "../phonology/word.ts";
import { count } from "../wording.ts";
import { type AffixOptions, AffixStripper, affixesOf, noteUnused } from "./affixes.ts";
import { stressMarking } from "./conventions.ts";
import { readingsOf, type SpellingOptions } from "./language-readings.ts";
import {
  ancestorIn,
  isCompared,
  type Language,
  type Lexicon,
  type WrittenSet,
  type WrittenWord,
} from "./lexicon.ts";
import type { PairOptions } from "./pairs.ts";
import { type Reading, readSpellings } from "./reading.ts";
import { surveySymbols } from "./symbols.ts";

export interface FamilyListOptions extends SpellingOptions, AffixOptions, Pick<PairOptions, "stress"> {
  /** The column with the protoforms that are known so far. */
  readonly from?: string;
  /** The languages to compare. By default, all. */
  readonly daughters?: readonly string[];
  /** A row holds words of one meaning, which need not be cognate. A list without cognate sets is always read so. */
  readonly byMeaning?: boolean;
}

export interface ListedWord extends Omit<WrittenWord, "text" | "whole"> {
  readonly form: Word;
  readonly whole?: Word;
}

/**
 * The words of related languages. Languages, sets and words stand in an order that follows from the words alone,
 * so that nothing made of them can depend on how the file was sorted.
 */
export interface FamilyList {
  /** `column` is a daughter's place among them in the file. The ancestor's words have the number after the last. */
  readonly daughters: readonly (Language & { readonly reading: Reading; readonly column: number })[];
  readonly ancestor?: string;
  /** How protoforms and laws are written. */
  readonly reading: Reading;
  readonly sets: readonly (Omit<WrittenSet, "words"> & { readonly words: readonly ListedWord[] })[];
  /** How many rows the user's table has. */
  readonly rows: number;
}

/** The daughters that the options choose, and the ancestor if the file has one. */
function languagesFor(lexicon: Lexicon, { from, daughters: names }: FamilyListOptions) {
  const { languages, notices } = lexicon;
  const marked = languages.filter(({ role }) => role === "ancestor");
  const ancestor = from !== undefined || marked.length > 0 ? ancestorIn(lexicon, { from }) : undefined;
  const chosen = names
    ? [...new Set(names.map((name) => ancestorIn(lexicon, { from: name })))]
    : languages.filter(({ role }) => role !== "aside" && role !== "ancestor");
  const daughters = chosen.filter((language) => language !== ancestor);
  if (daughters.length < 2)
    throw new InputError(
      `${lexicon.name} has ${count(daughters.length, "daughter language")}, and the comparative method needs two or more. ` +
        "For one daughter of a known ancestor, use verner induce.",
    );
  checkLimit("daughters", daughters.length, lexicon.name);
  const twice = daughters.find(({ name }, at) => daughters.findIndex((other) => other.name === name) < at);
  if (twice)
    throw new InputError(
      `${lexicon.name} has two columns called ${twice.name}. Its first row must give each language a name of its own.`,
    );
  for (const { name } of names ? [] : marked.filter((language) => language !== ancestor))
    notices.add(`Left out ${name}, which is reconstructed too`, undefined, "--to can name it as a daughter.");
  return { ancestor, daughters };
}

const byText = (a: string, b: string) => (a < b ? -1 : Number(a > b));
const lettersOf = ({ text }: WrittenWord) => text.normalize("NFC").replaceAll(" ", "");

/** Sorted by a hash of their keys, so that neighbours are no more alike than any two. */
function sortedBy<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
  tie: (item: Item) => string,
): Item[] {
  const keyed = items.map((item) => ({ item, key: `${digest(keyOf(item))} ${tie(item)}` }));
  return keyed.sort((a, b) => byText(a.key, b.key)).map(({ item }) => item);
}

/** `order` has the file's number of each language. A language's surest and shortest word of a set comes first. */
function inOrderOfWords(sets: readonly WrittenSet[], daughters: readonly Language[]) {
  const inherited = groupBy(
    sets.flatMap(({ words }) => words.filter(isCompared)),
    ({ language }) => language,
  );
  const vocabulary = (language: number) => (inherited.get(language) ?? []).map(lettersOf).sort().join();
  const order = sortedBy([...daughters.keys()], vocabulary, (language) => daughters[language]!.name);
  const renumbered = (language: number) => (language < order.length ? order.indexOf(language) : language);
  const doubt = (word: WrittenWord) => Number(word.aside !== undefined) + Number(!isCompared(word));
  const within = sets.map((set) => ({
    ...set,
    unasked: set.unasked.map(renumbered),
    words: set.words
      .map((word) => ({ ...word, language: renumbered(word.language) }))
      .sort(
        (a, b) =>
          a.language - b.language ||
          doubt(a) - doubt(b) ||
          lettersOf(a).length - lettersOf(b).length ||
          byText(a.text, b.text),
      ),
  }));
  const keyOf = ({ words }: WrittenSet) => words.map((word) => `${word.language} ${lettersOf(word)}`).join();
  const tieOf = (set: WrittenSet) =>
    [keyOf(set), set.gloss, set.unasked.toSorted(), set.words.map(({ aside }) => aside)].join("\n");
  return { order, sets: sortedBy(within, keyOf, tieOf) };
}

/**
 * Takes the declared affixes off the words of a set. One that only looks affixed keeps its sounds, since it is then
 * nearer to its cognates. What the user has divided or aligned stays so.
 */
function withoutAffixes(words: readonly ListedWord[], strippers: readonly AffixStripper[]): ListedWord[] {
  const choices = words.map((word) => {
    const isOpen = !word.whole && !word.alignment && isCompared(word);
    const stems = (isOpen && strippers[word.language]?.stemsOf(word.form)) || [];
    return [...stems.map(({ stem }) => stem).sort((a, b) => a.length - b.length), word.form];
  });
  return words.map((word, at) => {
    if (choices[at]!.length === 1) return word;
    const cognates = choices.filter((_, other) => words[other]!.language !== word.language);
    const apart = (form: Word) =>
      cognates.reduce(
        (sum, forms) => sum + Math.min(...forms.map((other) => distance(form.join(""), other.join("")))),
        0,
      );
    const form = choices[at]!.reduce((best, other) => (apart(other) < apart(best) ? other : best));
    return form === word.form ? word : { ...word, form, whole: word.form };
  });
}

/** Reads a table of related languages, or a long list of them. */
export function familyListIn(lexicon: Lexicon, options: FamilyListOptions = {}): FamilyList {
  const { name, notices } = lexicon;
  const { ancestor, daughters } = languagesFor(lexicon, options);
  const languages = [...daughters, ...(ancestor ? [ancestor] : [])];
  const root = daughters.length;
  const { sets: unordered, rows } = lexicon.setsOf(languages, options.byMeaning ?? false);
  checkLimit(
    "familyForms",
    unordered.reduce((sum, { words }) => sum + words.length, 0),
    name,
  );
  const { order, sets: written } = inOrderOfWords(unordered, daughters);

  const isLearned = (word: Pick<WrittenWord, "language" | "aside">) =>
    word.language === root || isCompared(word);
  const cells = groupBy(
    written.flatMap(({ words }) => words.filter(isLearned)),
    ({ language }) => language,
  );
  const readings = readingsOf(
    languages.map((_, at) => ({ forms: cells.get(at) ?? [] })),
    options,
    lexicon,
  );
  const unstripped = written.map((set) => ({
    ...set,
    words: set.words.flatMap(({ text, whole, ...word }): ListedWord[] => {
      const read = (cell: string) =>
        readSpellings(
          cell,
          readings[word.language]!,
          notices.at(word.line),
          `${name}, line ${word.line}: a form`,
        );
      if (!isLearned(word))
        notices.add(
          `Did not learn from words marked as ${word.aside === "loan" ? "loans" : "analogical"}`,
          word.line,
        );
      // Where a row is a meaning, a cell with two forms may well have two unrelated words.
      return read(text)
        .slice(0, set.isUndivided && word.language < root ? undefined : 1)
        .map((form) => ({ ...word, form, ...(whole && { whole: read(whole)[0] }) }));
    }),
  }));
  const { declaredAffixes = [] } = options;
  const strippers = order.map(
    (column, at) =>
      new AffixStripper(
        affixesOf(declaredAffixes, daughters[column]),
        readings[at]!,
        readings[root] ?? readings[at]!,
      ),
  );
  const sets = unstripped.map((set) => ({ ...set, words: withoutAffixes(set.words, strippers) }));
  noteUnused(declaredAffixes, strippers, notices);
  const words = sets.flatMap((set) => set.words.filter(isLearned));
  surveySymbols(words, readings[0]!, lexicon);

  const byLanguage = groupBy(words, ({ language }) => language);
  const marking = [...byLanguage.values()].map((own) => stressMarking(own.map(({ form }) => form)));
  const isUneven = marking.some((kind) => kind !== "none") && marking.some((kind) => kind !== "even");
  const ignoreStress = options.stress ? options.stress === "ignore" : isUneven;
  if (ignoreStress && !options.stress)
    notices.add("Stress is left out, since the languages mark it unevenly");
  const letters = [...new Map(readings.flatMap(({ letters = [] }) => letters).reverse())].reverse();
  const own = readings[root];
  return {
    daughters: order.map((column, at) => ({
      ...daughters[column]!,
      reading: { ...readings[at]!, ignoreStress },
      column,
    })),
    ancestor: ancestor?.name,
    reading: {
      ...(own ?? readings[0]!),
      letters,
      spellings: own && cells.has(root) ? own.spellings : letters,
      ignoreStress,
    },
    sets,
    rows,
  };
}
