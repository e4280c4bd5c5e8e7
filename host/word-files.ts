import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { type Forms, type FormsOptions, parseForms } from "../src/formats/forms.ts";
import type { SpellingOptions } from "../src/formats/language-readings.ts";
import { ancestorIn, daughtersIn, type LanguageChoice, type Lexicon } from "../src/formats/lexicon.ts";
import { parseLexicon } from "../src/formats/parse-lexicon.ts";
import { parseProfile } from "../src/formats/profile.ts";
import type { Reading } from "../src/formats/reading.ts";
import { isCldfMetadata, type Source } from "../src/formats/source.ts";
import type { TableOptions } from "../src/formats/table.ts";
import { type ListOptions, parseWordList, type WordList } from "../src/formats/word-list.ts";
import { InputError } from "../src/input-error.ts";
import { openSource } from "./files.ts";

export interface ProfilePaths {
  /** The path of an orthography profile. */
  readonly profile?: string;
  /** The same, for the reflexes alone. */
  readonly reflexProfile?: string;
}

/** The options of the command line, under the same names. */
export interface WordListOptions extends ListOptions, ProfilePaths {}

const metadataIn = async (folder: string) =>
  (await readdir(folder).catch(() => [])).filter(isCldfMetadata).map((name) => join(folder, name));

/** The metadata of the CLDF dataset that a path means: its folder, the folder above, or its forms.csv. */
async function cldfMetadataFor(path: string): Promise<string | undefined> {
  const inner = await metadataIn(join(path, "cldf"));
  const found =
    inner.length > 0 ? inner : await metadataIn(basename(path) === "forms.csv" ? dirname(path) : path);
  if (found.length > 1) throw new InputError(`${path} has several datasets. Name one: ${found.join(", ")}.`);
  return found[0];
}

/** A file of words, or the CLDF dataset that the path stands for. `-` is standard input. */
export const openWords = async (path: string): Promise<Source> =>
  openSource((await cldfMetadataFor(path)) ?? path);

const readProfile = async (path?: string) =>
  path === undefined ? undefined : parseProfile(await openSource(path));

/** The options, with the graphemes and symbols of the profiles that they name. */
export async function withProfiles<Options extends ProfilePaths & SpellingOptions>(
  options: Options,
): Promise<Options> {
  const [both, reflexes] = [await readProfile(options.profile), await readProfile(options.reflexProfile)];
  return {
    ...options,
    ...(both && { graphemes: both.graphemes }),
    ...(reflexes && { reflexGraphemes: reflexes.graphemes }),
    letters: [...(both?.symbols ?? []), ...(reflexes?.symbols ?? []), ...(options.letters ?? [])],
  };
}

export const openLexicon = async (
  path: string,
  options: TableOptions & LanguageChoice = {},
): Promise<Lexicon> => parseLexicon(await openWords(path), options);

/** Reads protoforms and reflexes from a table, a LingPy list or a CLDF dataset. */
export const readWordList = async (path: string, options: WordListOptions = {}): Promise<WordList> =>
  parseWordList(await openWords(path), await withProfiles(options));

/** Reads a list of forms, or the protoforms of a table, as `reading` says. */
export const readForms = async (path: string, reading: Reading, options: FormsOptions = {}): Promise<Forms> =>
  parseForms(await openWords(path), reading, options);

/** The ancestor and every other language of a file, by names that `from` and `to` accept. */
export async function daughtersOf(
  path: string,
  options: LanguageChoice & TableOptions = {},
): Promise<{ ancestor: string; daughters: string[] }> {
  const lexicon = await openLexicon(path, options);
  const ancestor = ancestorIn(lexicon, options);
  return { ancestor: ancestor.name, daughters: daughtersIn(lexicon, ancestor).map(({ name }) => name) };
}
