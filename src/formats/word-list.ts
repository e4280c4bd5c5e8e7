import { ancestorIn, chosenIn, daughtersIn, type LanguageChoice } from "./lexicon.ts";
import { openLexicon } from "./open-lexicon.ts";
import { type PairOptions, type WordList, wordListOf } from "./pairs.ts";
import { readProfile } from "./profile.ts";
import type { TableOptions } from "./table.ts";

export type { WrittenPair } from "./lexicon.ts";
export { type PairOptions, type WordList, wordListOf } from "./pairs.ts";

/** The options of the command line, under the same names. */
export interface WordListOptions extends LanguageChoice, TableOptions, PairOptions {
  /** The path of an orthography profile. */
  readonly profile?: string;
  /** The same, for the reflexes alone. */
  readonly reflexProfile?: string;
}

/** Reads protoforms and reflexes from a table, a LingPy list or a CLDF dataset. `-` is standard input. */
export async function readWordList(path: string, options: WordListOptions = {}): Promise<WordList> {
  const { profile, reflexProfile } = options;
  const graphemes = profile === undefined ? options.graphemes : await readProfile(profile);
  const reflexGraphemes =
    reflexProfile === undefined ? options.reflexGraphemes : await readProfile(reflexProfile);
  const lexicon = await openLexicon(path, options);
  const [from, to] = chosenIn(lexicon, options);
  if (lexicon.languages.length > 2 && !(options.from && options.to) && to.role !== "daughter")
    lexicon.notices.add(`Paired ${from.name} with ${to.name}`);
  return wordListOf(lexicon.pair(from, to), { ...options, graphemes, reflexGraphemes }, lexicon);
}

/** The ancestor and every other language of a file, by names that `from` and `to` accept. */
export async function daughtersOf(
  path: string,
  options: LanguageChoice & TableOptions = {},
): Promise<{ ancestor: string; daughters: string[] }> {
  const lexicon = await openLexicon(path, options);
  const ancestor = ancestorIn(lexicon, options);
  return { ancestor: ancestor.name, daughters: daughtersIn(lexicon, ancestor).map(({ name }) => name) };
}
