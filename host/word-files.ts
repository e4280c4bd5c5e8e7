import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { parseAffixes } from "../src/formats/affixes.ts";
import { type Forms, type FormsOptions, parseForms } from "../src/formats/forms.ts";
import type { SpellingOptions } from "../src/formats/language-readings.ts";
import { ancestorIn, daughtersIn, type LanguageChoice, type Lexicon } from "../src/formats/lexicon.ts";
import { parseLexicon, type Shape } from "../src/formats/parse-lexicon.ts";
import { parseProfile } from "../src/formats/profile.ts";
import type { Reading } from "../src/formats/reading.ts";
import { CLDF_FILES, isCldfMetadata, type Source } from "../src/formats/source.ts";
import type { TableOptions } from "../src/formats/table.ts";
import { type ListOptions, parseWordList, type WordList } from "../src/formats/word-list.ts";
import { InputError } from "../src/input-error.ts";
import { openSource, readBytes, readText } from "./files.ts";

export interface ProfilePaths {
  /** The path of an orthography profile. */
  readonly profile?: string;
  /** The same, for the reflexes alone. */
  readonly reflexProfile?: string;
}

export interface AffixPath {
  /** The path of a file that declares the daughters' affixes. */
  readonly affixes?: string;
}

/** The options of the command line, under the same names. */
export interface WordListOptions extends ListOptions, ProfilePaths, AffixPath {}

const metadataIn = async (folder: string) =>
  (await readdir(folder).catch(() => [])).filter(isCldfMetadata).map((name) => join(folder, name));

/** The metadata of the CLDF dataset that a path means, or else its forms: for its folder, the one above, or a table. */
async function datasetAt(path: string): Promise<string | undefined> {
  const isTable = [CLDF_FILES.FormTable, CLDF_FILES.CognateTable].some((name) => name === basename(path));
  const folders = isTable ? [dirname(path)] : [join(path, "cldf"), path];
  const ownWords =
    basename(path) === CLDF_FILES.CognateTable &&
    !/form_id/iu.test((await readBytes(path)).toString("latin1", 0, 2000));
  for (const folder of ownWords ? [] : folders) {
    const found = await metadataIn(folder);
    if (found.length > 1)
      throw new InputError(`${path} has several datasets. Name one: ${found.join(", ")}.`);
    const forms = join(folder, CLDF_FILES.FormTable);
    if (found.length > 0 || existsSync(forms)) return found[0] ?? forms;
  }
  return undefined;
}

/** A file of words, or the CLDF dataset that the path stands for. `-` is standard input. */
export const openWords = async (path: string): Promise<Source> => openSource((await datasetAt(path)) ?? path);

const readProfile = async (path?: string) =>
  path === undefined ? undefined : parseProfile(await openSource(path));

/** The options, with the graphemes and symbols of the profiles that they name, and the affixes of their file. */
export async function withProfiles<Options extends ProfilePaths & AffixPath & SpellingOptions>(
  options: Options,
): Promise<Options> {
  const [both, reflexes] = [await readProfile(options.profile), await readProfile(options.reflexProfile)];
  return {
    ...options,
    ...(both && { graphemes: both.graphemes }),
    ...(reflexes && { reflexGraphemes: reflexes.graphemes }),
    ...(options.affixes !== undefined && {
      declaredAffixes: parseAffixes(await readText(options.affixes), options.affixes),
    }),
    letters: [...(both?.symbols ?? []), ...(reflexes?.symbols ?? []), ...(options.letters ?? [])],
  };
}

export const openLexicon = async (
  path: string,
  options: TableOptions & LanguageChoice = {},
  shape?: Shape,
): Promise<Lexicon> => parseLexicon(await openWords(path), options, shape);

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
