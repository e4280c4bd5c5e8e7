import { WORD_LIST } from "../../host/option-names.ts";
import { holdsRun } from "../../host/run-folder.ts";
import type { WordListOptions } from "../../host/word-files.ts";
import type { Weighing } from "../../src/evidence/full-evidence.ts";
import { type FullEvidence, fullEvidenceFor } from "../../src/evidence/full-evidence.ts";
import { strataNotices } from "../../src/evidence/unknown-strata.ts";
import type { WordList } from "../../src/formats/pairs.ts";
import { isProjectFile } from "../../src/formats/source.ts";
import { InputError } from "../../src/input-error.ts";
import { checkOptions } from "../../src/option-check.ts";
import { lawsFor, strataFor } from "../../src/rules/list-for-laws.ts";
import type { RuleSource } from "../rule-source.ts";
import type { WordSource } from "./materials.ts";
import { cascadeAt, gradedLawsOf, listOfRun, witnessesAt } from "./materials.ts";

export interface CheckOptions extends WordListOptions, Pick<Weighing, "onScore" | "onProgress"> {
  /** Earlier laws, to compare with. */
  readonly against?: RuleSource;
}

export interface CheckResult extends FullEvidence, Pick<WordList, "languages" | "notices"> {}

export const CHECK = [...WORD_LIST, "against", "onScore", "onProgress"] as const;

/** Weighs a cascade against a word list. A run, or the result of one, brings its own list. */
export async function check(
  rules: RuleSource,
  words?: WordSource,
  options: CheckOptions = {},
): Promise<CheckResult> {
  checkOptions(options, CHECK);
  const { against, onScore, onProgress } = options;
  const cascade = await cascadeAt(rules, options.to);
  const earlier = against === undefined ? undefined : await cascadeAt(against, options.to);
  const source =
    words ??
    [rules, against].find(
      (path): path is string => typeof path === "string" && (holdsRun(path) || isProjectFile(path)),
    );
  const list =
    source === undefined
      ? (listOfRun(rules) ?? (against && listOfRun(against)))
      : await witnessesAt(source, cascade, options);
  if (!list)
    throw new InputError(
      `Name the word list to check ${typeof rules === "string" ? rules : "the laws"} against.`,
    );
  const { pairs, reading, languages, notices } = list;
  const weighing = {
    earlier: earlier && lawsFor(earlier, list),
    earlierStrata: earlier && strataFor(earlier, list),
    graded: words === undefined ? await gradedLawsOf(rules, options.to) : undefined,
    onScore,
    onProgress,
  };
  const evidence = fullEvidenceFor(
    lawsFor(cascade, list),
    pairs,
    reading,
    weighing,
    strataFor(cascade, list),
  );
  return { ...evidence, languages, notices: [...notices, ...strataNotices(evidence)] };
}
