import { InputError } from "../input-error.ts";
import type { Entry } from "./entry.ts";
import { nameKey } from "./header.ts";
import type { Notices } from "./notices.ts";
import type { Aside } from "./pair.ts";

/** A protoform and its reflex, as typed. */
export interface WrittenPair {
  readonly protoform: string;
  readonly reflex: string;
  /** The forms in the source's own spelling, where a file has that beside their segments. */
  readonly spelled?: { readonly protoform: string; readonly reflex: string };
  readonly aside?: Aside;
  readonly stratum?: string;
  readonly gloss?: string;
  readonly line?: number;
}

export interface WrittenForm {
  readonly text: string;
  readonly line: number;
  readonly stratum?: string;
  readonly gloss?: string;
  readonly aside?: Aside;
}

/** A word of one of several languages, which are numbered as they were asked for. */
export interface WrittenWord extends WrittenForm, Pick<Entry, "alignment" | "whole"> {
  readonly language: number;
}

/** A doubtful cognate is compared with its set. A loan or an analogical form is not. */
export const isCompared = ({ aside }: { readonly aside?: Aside }): boolean => !aside || aside === "doubtful";

/** The words of one cognate set or of one meaning, as typed. */
export interface WrittenSet {
  /** Counted from 0. Where the file has a row for each word, each set counts as a row. */
  readonly row: number;
  readonly line: number;
  readonly gloss?: string;
  /** Whether they share only a meaning, and are still to be divided into cognate sets. */
  readonly isUndivided: boolean;
  readonly words: readonly WrittenWord[];
  /** The languages of which it is not known whether they have the word. Any other that has none here has lost it. */
  readonly unasked: readonly number[];
}

/** A column of a wide table, or a doculect of a long one. */
export interface Language {
  readonly name: string;
  /** What else `--from` and `--to` may call it. */
  readonly aliases: readonly string[];
  /** What its heading, or the asterisks on its forms, show it to be. An `aside` is no language unless chosen. */
  readonly role?: "ancestor" | "daughter" | "aside";
}

/** A file of words in two or more languages, whatever its layout. */
export interface Lexicon {
  readonly name: string;
  readonly languages: readonly Language[];
  /** Whether the file itself says that its forms are cut into segments. */
  readonly segmented: boolean;
  readonly notices: Notices;
  /** The words of a file that has a row for each. In any other file, the forms of a row belong together. */
  readonly entries?: readonly Entry[];
  formsOf(language: Language): WrittenForm[];
  pair(from: Language, to: Language): WrittenPair[];
  /** With `byMeaning`, words that the user has not judged are gathered by what they mean. */
  setsOf(languages: readonly Language[], byMeaning: boolean): { sets: WrittenSet[]; rows: number };
}

export interface LanguageChoice {
  /** The ancestor: a column's heading or number, or a language of a long table. */
  readonly from?: string;
  /** The daughter. */
  readonly to?: string;
}

export const isStarred = (forms: readonly string[]): boolean =>
  2 * forms.filter((form) => /^\s*[*∗]/u.test(form)).length >
  forms.filter((form) => form.trim() !== "").length;

const MOST_NAMED = 40;

function namesOf(languages: readonly Language[]): string {
  const names = languages.slice(0, MOST_NAMED).map(({ name }) => name);
  return (
    names.join(", ") + (languages.length > MOST_NAMED ? ` and ${languages.length - MOST_NAMED} more` : "")
  );
}

const proper = ({ languages }: Lexicon) => languages.filter(({ role }) => role !== "aside");

const withoutAccents = (name: string) =>
  nameKey(name)
    .normalize("NFD")
    .replace(/[\p{M}\p{Lm}]/gu, "");

/** The languages that fit a name best: as it is typed, or but for case and punctuation, or but for accents too. */
export function languagesCalled<Named extends Language>(
  lexicon: { readonly languages: readonly Named[] },
  wanted: string,
): Named[] {
  const tests = [
    ({ name }: Language) => name === wanted,
    ({ name, aliases }: Language) => [name, ...aliases].some((alias) => nameKey(alias) === nameKey(wanted)),
    ({ name, aliases }: Language) =>
      [name, ...aliases].some((alias) => withoutAccents(alias) === withoutAccents(wanted)),
  ];
  return tests.map((test) => lexicon.languages.filter(test)).find((all) => all.length > 0) ?? [];
}

function named(lexicon: Lexicon, wanted: string): Language {
  const [found, ...others] = languagesCalled(lexicon, wanted);
  if (found && others.length === 0) return found;
  throw new InputError(
    found
      ? `${lexicon.name} has ${others.length + 1} columns or languages called ${wanted}. Rename one, or give a column's number.`
      : `${lexicon.name} has no column or language called ${wanted}. It has ${namesOf(lexicon.languages)}.`,
  );
}

export function ancestorIn(lexicon: Lexicon, { from, to }: LanguageChoice): Language {
  if (from !== undefined) return named(lexicon, from);
  if (lexicon.languages.length === 1) return lexicon.languages[0]!;
  const daughter = to === undefined ? undefined : named(lexicon, to);
  const rest = proper(lexicon).filter((language) => language !== daughter && language.role !== "daughter");
  const marked = rest.filter(({ role }) => role === "ancestor");
  const [only, ...others] = marked.length > 0 ? marked : rest;
  if (only && others.length === 0) return only;
  throw new InputError(
    `${lexicon.name} does not show which is the ancestor. Choose it with --from, and the daughter with --to, ` +
      `among ${namesOf(proper(lexicon).length > 1 ? proper(lexicon) : lexicon.languages)}.`,
  );
}

/** Columns without a header are named by their numbers. */
export const hasOnlyNumbers = ({ languages }: Lexicon): boolean =>
  languages.every(({ name }) => /^\d+$/u.test(name));

/** The language whose words are wanted without their protoforms. Without a header, nothing tells words from glosses. */
export function daughterIn(lexicon: Lexicon, { to }: LanguageChoice): Language {
  if (lexicon.languages.length === 1) return lexicon.languages[0]!;
  if (to !== undefined) return named(lexicon, to);
  if (hasOnlyNumbers(lexicon))
    throw new InputError(
      `${lexicon.name} has several columns and no header. Head them form and gloss, or give the number of the words' column with --to.`,
    );
  const rest = proper(lexicon).filter(({ role }) => role !== "ancestor");
  const [only, ...others] =
    [
      lexicon.languages.filter(({ name }) => nameKey(name) === "form"),
      rest.filter(({ role }) => role === "daughter"),
    ].find(({ length }) => length > 0) ?? rest;
  if (only && others.length === 0) return only;
  throw new InputError(
    `${lexicon.name} does not show which words are the daughter's. Choose them with --to, among ${namesOf(rest.length > 1 ? rest : lexicon.languages)}.`,
  );
}

export const daughtersIn = (lexicon: Lexicon, ancestor: Language): Language[] =>
  proper(lexicon).filter((language) => language !== ancestor);

/** The two languages to pair. Where a guess could be wrong it refuses, and names the choices. */
export function chosenIn(lexicon: Lexicon, choice: LanguageChoice): [Language, Language] {
  if (lexicon.languages.length < 2)
    throw new InputError(
      `${lexicon.name} has one column or language. A word list has a protoform and a reflex on each line, ` +
        "with a tab, a comma or > between them.",
    );
  const ancestor = ancestorIn(lexicon, choice);
  const rest = daughtersIn(lexicon, ancestor);
  const marked = rest.filter(({ role }) => role === "daughter");
  const daughters =
    choice.to === undefined ? (marked.length > 0 ? marked : rest) : [named(lexicon, choice.to)];
  if (daughters[0] === ancestor) throw new InputError(`--from and --to both name ${ancestor.name}.`);
  if (daughters.length === 1) return [ancestor, daughters[0]!];
  throw new InputError(
    daughters.length === 0
      ? `${lexicon.name} has no reflexes beside ${ancestor.name}. It has ${namesOf(lexicon.languages)}.`
      : `${lexicon.name} has several daughters of ${ancestor.name}: ${namesOf(daughters)}. ` +
          "Choose one with --to, or run them all with verner family.",
  );
}
