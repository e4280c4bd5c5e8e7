import { WORD_LIST } from "../host/option-names.ts";
import type { WordListOptions } from "../host/word-files.ts";
import { readWordList } from "../host/word-files.ts";
import type { WordList } from "../src/formats/pairs.ts";
import { checkOptions } from "../src/option-check.ts";

/** Reads protoforms and reflexes from a table, a LingPy list or a CLDF dataset. */
export async function readWords(path: string, options: WordListOptions = {}): Promise<WordList> {
  checkOptions(options, WORD_LIST);
  return readWordList(path, options);
}
