import { IN_MEMORY, WORD_LIST } from "../../host/option-names.ts";
import { runSearch } from "../../host/run.ts";
import type { DerivedRow } from "../../src/evidence/derivations.ts";
import { Derivations } from "../../src/evidence/derivations.ts";
import { type Evidence, evidenceIn, scoreIn, type WordEvidence } from "../../src/evidence/evidence.ts";
import { InputError } from "../../src/input-error.ts";
import { checkOptions } from "../../src/option-check.ts";
import { spaced } from "../../src/phonology/word.ts";
import { reflexesSpec } from "../../src/problems/reflexes/task.ts";
import { weightedOrder } from "../../src/random.ts";
import { parseRuleFile } from "../../src/rules/rule-file.ts";
import type { WordSource } from "../review/materials.ts";
import { type InduceOptions, reflexesFrom } from "./induce.ts";

export interface EvaluateOptions extends Omit<InduceOptions, "out" | "thread"> {
  readonly folds?: number;
  /** Called before each fold. */
  readonly onFold?: (done: number, folds: number) => void;
}

type Scores = Pick<Evidence, "reward" | "accuracy">;

export interface Fold extends Scores {
  readonly words: number;
  readonly rules: readonly string[];
  /** On the words that its laws were learned from. */
  readonly training: Scores;
}

/** `reward` and `accuracy` are over all the words, each predicted by laws that were learned without it. */
export interface Evaluation extends Scores {
  readonly folds: readonly Fold[];
  /** Every law that some fold found, the most often found first. */
  readonly laws: readonly { readonly rule: string; readonly folds: number }[];
  /** The words that were predicted wrongly. */
  readonly misses: readonly Pick<WordEvidence, "protoform" | "output" | "reflex" | "gloss" | "line">[];
  readonly notices: readonly string[];
}

/** Cross-validation: how well laws learned from most of a list predict the rest. */
export async function evaluate(source: WordSource, options: EvaluateOptions = {}): Promise<Evaluation> {
  checkOptions(options, [...IN_MEMORY, ...WORD_LIST, "start", "keep", "leaveOut", "folds", "onFold"]);
  const { data, notices } = await reflexesFrom(source, options);
  const { pairs, reading } = data;
  const { folds: count = 5, seed = 0, signal, onFold } = options;
  // A repeated protoform stays in one fold, or it would be its own evidence.
  const protoforms = weightedOrder([...new Set(pairs.map((pair) => spaced(pair.protoform)))], () => 1, seed);
  if (!Number.isInteger(count) || count < 2 || count > protoforms.length)
    throw new InputError(`Cannot deal ${protoforms.length} different protoforms into ${count} folds.`);
  const foldOf = new Map(protoforms.map((form, i) => [form, i % count]));

  const folds: Fold[] = [];
  const words: WordEvidence[] = [];
  const rows: DerivedRow[] = [];
  for (let fold = 0; fold < count; fold++) {
    onFold?.(fold, count);
    const held = (wanted: boolean) =>
      pairs.filter((pair) => (foldOf.get(spaced(pair.protoform)) === fold) === wanted);
    const run = await runSearch(reflexesSpec({ ...data, pairs: held(false) }), options);
    signal?.throwIfAborted();
    if (run.failures) throw new Error(`Fold ${fold + 1} failed: ${run.failures[0]}`);
    const { rules, strata } = parseRuleFile(run.ruleFile);
    // To choose a word's layer by its reflex would be no prediction, so only one that the list names counts.
    const derivations = new Derivations(rules, held(true), reading, strata, new Set(pairs));
    const unseen = evidenceIn(derivations);
    const { reward, accuracy } = unseen;
    folds.push({
      words: unseen.words.length,
      reward,
      accuracy,
      rules: run.rules,
      training: { reward: run.reward, accuracy: run.accuracy },
    });
    words.push(...unseen.words);
    rows.push(...derivations.rows);
  }

  const rules = folds.flatMap((fold) => [...new Set(fold.rules)]);
  const misses = words.filter((word) => word.exception).sort((a, b) => a.line! - b.line!);
  return {
    ...scoreIn({ rows }),
    folds,
    laws: [...new Set(rules)]
      .map((rule) => ({ rule, folds: rules.filter((other) => other === rule).length }))
      .sort((a, b) => b.folds - a.folds),
    misses: misses.map(({ protoform, output, reflex, gloss, line }) => ({
      protoform,
      output,
      reflex,
      gloss,
      line,
    })),
    notices,
  };
}
