import { RUN, WORD_LIST } from "../../host/option-names.ts";
import { type RunOptions, type RunResult, runSearch } from "../../host/run.ts";
import type { Evidence } from "../../src/evidence/evidence.ts";
import { InputError } from "../../src/input-error.ts";
import { checkOptions } from "../../src/option-check.ts";
import type { ReflexData } from "../../src/problems/reflexes/task.ts";
import { reflexesSpec } from "../../src/problems/reflexes/task.ts";
import { count } from "../../src/reports/wording.ts";
import { lawsFor, strataFor } from "../../src/rules/list-for-laws.ts";
import type { Rule } from "../../src/rules/rule.ts";
import type { Law } from "../../src/search/hypothesis.ts";
import type { WordSource } from "../review/materials.ts";
import { cascadeAt } from "../review/materials.ts";
import type { RuleSource } from "../rule-source.ts";
import { authorsOf } from "./authors.ts";
import { type WordOptions, wordsFrom } from "./word-source.ts";

export interface InduceOptions extends RunOptions, WordOptions {
  /** The cascade to start from. */
  readonly start?: RuleSource;
  /** The laws of `start`, numbered from 1, that the search may neither change nor reorder. */
  readonly keep?: readonly number[] | "all";
}

export type Induction = RunResult<Evidence>;

function lawsOf(
  rules: readonly Rule[],
  authors: readonly string[],
  { keep = [], maxRules = Infinity }: InduceOptions,
): Law[] {
  const missing = keep === "all" ? undefined : keep.find((number) => !rules[number - 1]);
  if (missing !== undefined)
    throw new InputError(
      `Cannot keep law ${missing}: the cascade to start from has ${count(rules.length, "law")}.`,
    );
  if (rules.length > maxRules)
    throw new InputError(
      `The cascade to start from has ${count(rules.length, "law")}, and ${maxRules} are allowed.`,
    );
  return rules.map((rule, at) => ({
    rule,
    author: authors[at]!,
    fixed: keep === "all" || keep.includes(at + 1),
  }));
}

/** The words and the starting laws that the options name. */
export async function reflexesFrom(source: WordSource, options: InduceOptions) {
  if (options.keep !== undefined && options.start === undefined)
    throw new InputError("There are no laws to keep: name a cascade to start from.");
  const start = options.start === undefined ? undefined : await cascadeAt(options.start, options.to);
  const { notices, ...list } = await wordsFrom(source, options, start);
  const laws = start ? lawsOf(lawsFor(start, list), authorsOf(options.start!, start), options) : [];
  const strata = start ? strataFor(start, list) : [];
  return {
    data: { ...list, ...(start && { laws }), ...(strata.length > 0 && { strata }) } satisfies ReflexData,
    notices,
  };
}

/** Finds the ordered sound laws that turn the protoforms of a list into their reflexes. */
export async function induce(source: WordSource, options: InduceOptions = {}): Promise<Induction> {
  checkOptions(options, [...RUN, ...WORD_LIST, "start", "keep", "leaveOut"]);
  const { data, notices } = await reflexesFrom(source, options);
  return runSearch<Evidence>(reflexesSpec(data), { ...options, notices });
}
