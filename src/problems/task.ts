import type { Pair } from "../formats/pair.ts";
import type { Reading } from "../formats/reading.ts";
import type { Json } from "../json.ts";
import type { Segment, Word } from "../phonology/word.ts";
import type { Rule } from "../rules/rule.ts";
import type { RuleFile } from "../rules/rule-file.ts";
import type { Stratum } from "../rules/stratum.ts";
import type { Goal } from "../search/goal.ts";
import type { Hypothesis } from "../search/hypothesis.ts";
import type { Move } from "../search/move.ts";
import type { SelectionPolicy } from "../search/policy.ts";
import type { SearchSettings } from "../search/settings.ts";

/** One word under a hypothesis. Its index is the same under every hypothesis of a task. */
export interface Example {
  readonly input: Word;
  /** What the cascade makes of the input, as it is compared with the target. */
  readonly output: Word;
  readonly target: Word;
  readonly gloss?: string;
}

export interface Assessment {
  /** What the search lowers: the errors left, plus the price of the hypothesis. Always finite. */
  readonly cost: number;
  /** The part of the cost that is paid for the laws, in a task that keeps it apart. */
  readonly price?: number;
  /** 1 − dist(output, target) / dist(input, target), each summed over the examples. */
  readonly reward: number;
  /** Each example's edit distance from its target. */
  readonly distances: ArrayLike<number>;
  /** Equal for hypotheses that yield the same forms. Of those the tree keeps only ever cheaper ones. */
  readonly key: string;
}

/** How much search a task wants by default. */
export interface Effort {
  readonly steps: number;
  readonly goalsPerStep: number;
  /** How many steps the search may spend, once it has backtracked, without a new best. */
  readonly patience: number;
  /** How many detours it may try in all, and for each law without a new best. A user's number of steps overrules both. */
  readonly detours?: { readonly most: number; readonly perLaw: number };
  /** For how many goals at most it first takes strict laws alone. */
  readonly strictGoals?: number;
  /** How often a coder may answer the verifier's counterexamples for one goal. */
  readonly repairs: number;
  /** Whether a step may take the winners of several goals at once, each verified on top of the last. */
  readonly stacking: boolean;
  /** Whether a hypothesis that derives every example ends the search at once, or is first simplified. */
  readonly stopWhenSolved: boolean;
  /** Whether it backtracks even from such a hypothesis, since a cheaper one may lie elsewhere. */
  readonly doubtsSolutions?: boolean;
}

/** A node of the search tree, with the goal that it answered. */
export interface Explored {
  readonly hypothesis: Hypothesis;
  readonly cost: number;
  readonly goal?: string;
}

/**
 * What differs between problems. Every method is a pure function of its arguments, whatever it caches,
 * so that a resumed run goes as an unbroken one would.
 */
export interface Task<Findings = unknown> {
  readonly effort: Effort;
  readonly start: Hypothesis;
  /** The ways to improve a hypothesis. The first also drafts for the goals of `goalFor`. */
  readonly moves: readonly Move[];
  /** How its forms were read, where it knows that without concluding. */
  readonly reading?: Reading;
  /** Where its examples are the rows of a word list, those rows, with their lines and marks. */
  readonly pairs?: readonly Pair[];
  /** The names of the ancestor and the daughter, where they are known. */
  readonly languages?: readonly [string, string];
  /** What it has to say of its data, before any search. */
  readonly notices?: readonly string[];
  /** In place of the default, for a task whose costs call for another way through the tree. */
  readonly policy?: SelectionPolicy;
  /** Its hypotheses are hidden forms alone, so a model would have nothing to write. */
  readonly hasNoLaws?: boolean;
  /** The hypothesis with a layer that grows from these examples, and its words sorted anew. Itself, if that changes nothing. */
  withLoans?(hypothesis: Hypothesis, examples: readonly number[]): Hypothesis;
  /** Why a rule is outside the task's rule language, if it is. */
  refusal?(rule: Rule): string | undefined;
  /** The layers of loans that a hypothesis holds, where the task has such. */
  strataOf?(hypothesis: Hypothesis): readonly Stratum[];
  examples(hypothesis: Hypothesis): readonly Example[];
  /** `parent` is a hypothesis a few edits away, whose forms can be reused. */
  assess(hypothesis: Hypothesis, parent?: Hypothesis): Assessment;
  /** Every segment that can stand in a word before the law `at`. Plain functions are tabulated over these. */
  segmentsAt(hypothesis: Hypothesis, at: number): readonly Segment[];
  /** A leaf goal for a change that a model or a tool suggests, if the examples leave room for it. */
  goalFor(hypothesis: Hypothesis, change: { readonly from: Word; readonly to: Word }): Goal | undefined;
  /**
   * The rule file that `apply` needs, and the task's own fields of result.json. `explored` gives every
   * hypothesis of the tree, for a task that reports on more than the best.
   */
  conclude(
    hypothesis: Hypothesis,
    explored?: () => readonly Explored[],
  ): { readonly ruleFile: RuleFile; readonly findings: Findings };
}

/** A task as plain data, for run folders, worker threads and job queues. */
export interface TaskSpec {
  /** The folder of src/problems/ whose task.ts exports `createTask`. */
  readonly kind: string;
  readonly data: Json;
}

export type CreateTask<Findings = unknown> = (data: unknown, settings: SearchSettings) => Task<Findings>;
