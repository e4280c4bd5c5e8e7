import { readText } from "../../host/files.ts";
import { holdsRun, readRecord, savedResult } from "../../host/run-folder.ts";
import { openWords, type WordListOptions, withProfiles } from "../../host/word-files.ts";
import type { Evidence } from "../../src/evidence/evidence.ts";
import type { Weighing } from "../../src/evidence/full-evidence.ts";
import type { WrittenPair } from "../../src/formats/lexicon.ts";
import { Notices } from "../../src/formats/notices.ts";
import { wordListOf } from "../../src/formats/pairs.ts";
import { isProjectFile } from "../../src/formats/source.ts";
import type { WordList } from "../../src/formats/word-list.ts";
import { parseWordList } from "../../src/formats/word-list.ts";
import { InputError } from "../../src/input-error.ts";
import { optionsFor, withSyllablesOf } from "../../src/rules/list-for-laws.ts";
import type { RuleFile } from "../../src/rules/rule-file.ts";
import { parseRuleFile } from "../../src/rules/rule-file.ts";
import type { RuleSource } from "../rule-source.ts";
import { ruleFileFrom } from "../rule-source.ts";
import { inflectedListAt } from "./inflections.ts";

// A run folder can stand for a rule file, and for the word list that it was learned from.

/** The path of a word list or of a run, or its rows as typed. */
export type WordSource = string | readonly WrittenPair[];

/** `daughter` chooses among the cascades of a project. */
export async function cascadeAt(source: RuleSource, daughter?: string): Promise<RuleFile> {
  const file = await ruleFileFrom(source, daughter);
  const name = typeof source === "string" ? source : "The rule file";
  if (file.reading.raw)
    throw new InputError(`${name} holds replace programs. Evidence is weighed for sound laws.`);
  return file;
}

/** The word list of a run of `induce`, from its folder or from its result. */
export function listOfRun(run: RuleSource): WordList | undefined {
  if (typeof run !== "string") {
    const { words, ruleFile } = run as Partial<Evidence & { ruleFile: string }>;
    if (!words || !ruleFile) return undefined;
    const rows = words.map(({ protoform, reflex, aside, givenStratum, gloss, line }) => ({
      protoform,
      reflex,
      aside,
      stratum: givenStratum,
      gloss,
      line,
    }));
    const file = parseRuleFile(ruleFile);
    const origin = { name: "The result", segmented: true, notices: new Notices() };
    return withSyllablesOf(file, wordListOf(rows, { ...optionsFor(file, {}), graphemes: [] }, origin));
  }
  const task = holdsRun(run) ? readRecord(run).task : undefined;
  return task?.kind === "reflexes" ? { ...(task.data as unknown as WordList), notices: [] } : undefined;
}

/** The laws of a run or a project as its search graded them. Laws from anywhere else have no grades. */
export async function gradedLawsOf(run: RuleSource, daughter?: string): Promise<Weighing["graded"]> {
  if (typeof run === "string" && isProjectFile(run))
    return (await import("../../src/problems/project-tasks.ts")).gradesOfProject(
      await readText(run),
      daughter,
    );
  const result = typeof run === "string" ? holdsRun(run) && savedResult(run) : run;
  const { laws } = (result || {}) as Partial<Evidence>;
  return Array.isArray(laws) ? laws : undefined;
}

/** Reads a list as the rule file says that forms are read, wherever an option does not say otherwise. */
export async function listAt(
  source: WordSource,
  file: RuleFile | undefined,
  options: WordListOptions,
): Promise<WordList> {
  if (typeof source !== "string" || !holdsRun(source)) {
    const reading = await withProfiles(file ? optionsFor(file, options) : options);
    const list =
      typeof source === "string"
        ? await parseWordList(await openWords(source), reading)
        : wordListOf(source, reading);
    return file ? withSyllablesOf(file, list) : list;
  }
  const list = listOfRun(source);
  if (!list)
    throw new InputError(`${source} is not a run of verner induce, so it has no word list. Name one.`);
  const { from, to, profile, reflexProfile, transcription, sounds, stress, fold, affixes } = options;
  if (
    from ??
    to ??
    profile ??
    reflexProfile ??
    transcription ??
    sounds ??
    stress ??
    affixes ??
    fold === false
  )
    throw new InputError(
      `The words of ${source} are already read. To read them with other options, name their file.`,
    );
  return file ? withSyllablesOf(file, list) : list;
}

/** The words against which laws are weighed: a list, or the cells of a saved table of inflections. */
export const witnessesAt = async (
  source: WordSource,
  file: RuleFile,
  options: WordListOptions,
): Promise<WordList> =>
  (typeof source === "string" && (await inflectedListAt(source, file))) || listAt(source, file, options);
