import { CELLS, IN_MEMORY } from "../../host/option-names.ts";
import { type RunOptions, runSearch } from "../../host/run.ts";
import { openWords, type ProfilePaths, withProfiles } from "../../host/word-files.ts";
import { InputError } from "../../src/input-error.ts";
import type { Json } from "../../src/json.ts";
import { checkOptions } from "../../src/option-check.ts";
import type { GrammarFindings } from "../../src/problems/grammar/findings.ts";
import { RIVALS, sampleOf } from "../../src/problems/grammar/patterns.ts";
import { readSample, type SampleOptions } from "../../src/problems/grammar/read.ts";
import type { GrammarData } from "../../src/problems/grammar/sample.ts";

/** Invented words of a pattern, such as ABB or AxA. */
export interface Invented {
  readonly pattern: string;
  /** The pattern of the inconsistent test words. The paper's five patterns have a default. */
  readonly against?: string;
}

/** The path of a list of words, or a pattern. */
export type GrammarSource = string | Invented;

export interface GrammarOptions extends SampleOptions, ProfilePaths, RunOptions {
  /** How many words the learner hears. Default: all of a file's, or 5 invented ones. */
  readonly words?: number;
  /** Whether a rule may copy a syllable as one thing. Default: true. */
  readonly syllables?: boolean;
}

export const GRAMMAR = [...IN_MEMORY, ...CELLS, "from", "tests", "words", "syllables"] as const;

export const rivalOf = ({ pattern, against }: Invented): string | undefined =>
  against ?? (Object.hasOwn(RIVALS, pattern) ? RIVALS[pattern] : undefined);

export async function sampleFrom(source: GrammarSource, options: GrammarOptions) {
  const { words, seed = 0 } = options;
  if (words !== undefined && !(Number.isSafeInteger(words) && words > 0))
    throw new InputError("Option words: it must be a whole number, 1 or more.");
  if (typeof source === "string") {
    const { sample, notices } = await readSample(await openWords(source), await withProfiles(options));
    return { sample: { ...sample, words: sample.words.slice(0, words) }, notices };
  }
  if (options.tests?.length)
    throw new InputError("--test goes with a file of words. For a --pattern, name another with --against.");
  return { sample: sampleOf(source.pattern, rivalOf(source), words ?? 5, seed), notices: [] };
}

export function searchGrammars(data: GrammarData, options: RunOptions) {
  if (options.strategy === "beam")
    throw new InputError("A grammar grows from its last rule to its first, and beam search only appends.");
  return runSearch<GrammarFindings>({ kind: "grammar", data: data as unknown as Json }, options);
}

/** Finds the Pareto front of grammars for some words, and the log odds of each pair of test words. */
export async function learnGrammar(source: GrammarSource, options: GrammarOptions = {}) {
  checkOptions(options, [...GRAMMAR, "out", "thread"]);
  const { sample, notices } = await sampleFrom(source, options);
  return searchGrammars({ ...sample, syllables: options.syllables ?? true }, { ...options, notices });
}
