import { readRuleFile } from "../../host/rule-files.ts";
import { holdsRun, readRecord } from "../../host/run-folder.ts";
import { readWordList, type WordListOptions } from "../../host/word-files.ts";
import type { WordList } from "../../src/formats/word-list.ts";
import { InputError } from "../../src/input-error.ts";
import type { RuleFile } from "../../src/rules/rule-file.ts";

// A run folder can stand for a rule file, and for the word list that it was learned from.

export async function cascadeAt(path: string): Promise<RuleFile> {
  const file = await readRuleFile(path);
  if (file.reading.raw)
    throw new InputError(`${path} holds replace programs. Evidence is weighed for sound laws.`);
  return file;
}

/** The word list of a run of `induce`. */
export function listOfRun(path: string): WordList | undefined {
  const task = holdsRun(path) ? readRecord(path).task : undefined;
  return task?.kind === "reflexes" ? { ...(task.data as unknown as WordList), notices: [] } : undefined;
}

/** Reads a list as the rule file says that forms are read, wherever an option does not say otherwise. */
export async function listAt(
  path: string,
  { reading }: RuleFile,
  options: WordListOptions,
): Promise<WordList> {
  if (!holdsRun(path))
    return readWordList(path, {
      ...options,
      fold: options.fold !== false && reading.fold,
      sounds: options.sounds ?? reading.sounds,
      stress: options.stress ?? (reading.ignoreStress ? "ignore" : undefined),
      graphemes: options.graphemes ?? reading.graphemes,
    });
  const list = listOfRun(path);
  if (!list) throw new InputError(`${path} is not a run of verner induce, so it has no word list. Name one.`);
  const { from, to, profile, reflexProfile, sounds, stress, fold } = options;
  if (from ?? to ?? profile ?? reflexProfile ?? sounds ?? stress ?? fold === false)
    throw new InputError(
      `The words of ${path} are already read. To read them with other options, name their file.`,
    );
  return list;
}
