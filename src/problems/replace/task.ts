import { distance } from "fastest-levenshtein";
import { digest } from "../../digest.ts";
import { DEFAULT_READING } from "../../formats/reading.ts";
import { InputError } from "../../input-error.ts";
import { type Coded, Inventory } from "../../phonology/inventory.ts";
import type { Word } from "../../phonology/word.ts";
import type { Rule } from "../../rules/rule.ts";
import { type Edit, type Hypothesis, rulesOf } from "../../search/hypothesis.ts";
import type { DraftRequest, Move } from "../../search/move.ts";
import type { SearchSettings } from "../../search/settings.ts";
import type { CreateTask, Effort, Task } from "../task.ts";
import { ProgramCascade } from "./cascade.ts";
import { answers, type Question } from "./drafts.ts";
import { examplesOf } from "./examples.ts";
import { Goals } from "./goals.ts";
import { leaveCrowds } from "./policy.ts";
import { priceOf } from "./price.ts";
import { type Program, refusal, ruleOf, sidesOf } from "./program.ts";

export interface ReplaceFindings {
  readonly programs: readonly Program[];
  /** The examples that the programs get wrong. */
  readonly misses: readonly { readonly input: string; readonly output: string; readonly target: string }[];
}

/** Spare characters are taken from α on. */
const FIRST_SPARE = 0x3b1;

/** Finds `replace(from, to)` programs that, run in order, turn each input string into its output. */
class ReplaceTask implements Task<ReplaceFindings> {
  readonly effort: Effort = {
    steps: 400,
    goalsPerStep: 8,
    patience: 150,
    // A draft has already been judged on every word, so counterexamples would tell its coder nothing.
    repairs: 0,
    stacking: true,
    stopWhenSolved: true,
  };
  readonly start: Hypothesis = { laws: [], lexicon: {} };
  readonly moves: readonly Move[] = [
    {
      name: "environments",
      description: "Finds the replace programs that would mend the words of a goal.",
      goals: (hypothesis) => this.goals(hypothesis),
      draft: (hypothesis, request) => this.draft(hypothesis, request),
    },
  ];
  readonly policy = leaveCrowds;
  readonly refusal = refusal;

  private readonly inventory = new Inventory({ raw: true });
  private readonly alphabet: ReadonlySet<string>;
  private readonly root: ProgramCascade;
  private readonly initialDistance: number;
  private readonly maxPrograms: number;
  private readonly cascades = new WeakMap<Hypothesis, ProgramCascade>();
  private readonly programs = new WeakMap<Rule, Program>();

  constructor(
    data: unknown,
    private readonly settings: SearchSettings,
  ) {
    const { inputs, outputs } = examplesOf(data);
    const encode = (text: string) => this.inventory.encode([...text]);
    this.root = new ProgramCascade([], outputs.map(encode), [inputs.map(encode)]);
    this.alphabet = new Set(this.inventory.segments);
    this.initialDistance = this.distances(this.root).reduce((a, b) => a + b);
    this.maxPrograms = settings.maxRules ?? Infinity;
  }

  examples(hypothesis: Hypothesis) {
    const { stages, outputs, targets } = this.cascadeOf(hypothesis);
    return outputs.map((output, word) => ({
      input: this.inventory.decode(stages[0]![word]!),
      output: this.inventory.decode(output),
      target: this.inventory.decode(targets[word]!),
    }));
  }

  assess(hypothesis: Hypothesis, parent?: Hypothesis) {
    const cascade = this.cascadeOf(hypothesis, parent);
    const distances = this.distances(cascade);
    const misses = cascade.outputs.map((output, word) => (distances[word] ? this.show(output) : 0));
    return {
      cost: cascade.error + this.settings.rulePrice * priceOf(cascade.programs),
      reward: 1 - distances.reduce((a, b) => a + b) / Math.max(this.initialDistance, 1),
      distances,
      key: digest(JSON.stringify(misses)),
    };
  }

  segmentsAt(hypothesis: Hypothesis, at: number) {
    const written = rulesOf(hypothesis)
      .slice(0, at)
      .flatMap((rule) => sidesOf(rule)[1]);
    return [...new Set([...this.alphabet, ...written])];
  }

  private goals(hypothesis: Hypothesis) {
    return new Goals(this.cascadeOf(hypothesis), this.show).tree(this.maxPrograms);
  }

  goalFor(hypothesis: Hypothesis, change: { from: Word; to: Word }) {
    const cascade = this.cascadeOf(hypothesis);
    const encode = (word: Word) => this.inventory.encode([...word.join("")]);
    const [from, to] = [encode(change.from), encode(change.to)];
    const words = cascade
      .holding(cascade.programs.length, from)
      .filter((word) => cascade.errors[word] && cascade.targets[word]!.includes(to));
    return words.length > 0 ? new Goals(cascade, this.show).outcome([from, to], words) : undefined;
  }

  private draft(hypothesis: Hypothesis, { goal, appendOnly }: DraftRequest) {
    const cascade = this.cascadeOf(hypothesis);
    const bounds = { maxPrograms: this.maxPrograms, appendOnly, spare: this.spare(cascade) };
    return answers(cascade, goal.detail as Question, bounds).map((answer) => this.edits(cascade, answer));
  }

  conclude(hypothesis: Hypothesis) {
    const { programs, stages, outputs, targets, errors } = this.cascadeOf(hypothesis);
    const { show } = this;
    const findings: ReplaceFindings = {
      programs: programs.map(([from, to]) => [show(from), show(to)]),
      misses: stages[0]!.flatMap((input, word) =>
        errors[word]
          ? { input: show(input), output: show(outputs[word]!), target: show(targets[word]!) }
          : [],
      ),
    };
    return { ruleFile: { rules: rulesOf(hypothesis), reading: { ...DEFAULT_READING, raw: true } }, findings };
  }

  private readonly show = (text: Coded): string => this.inventory.decode(text).join("");

  private distances({ outputs, targets, errors }: ProgramCascade): number[] {
    return outputs.map((output, word) => errors[word] && distance(output, targets[word]!)) as number[];
  }

  private cascadeOf(hypothesis: Hypothesis, parent?: Hypothesis): ProgramCascade {
    let cascade = this.cascades.get(hypothesis);
    if (!cascade) {
      const near = parent ? this.cascadeOf(parent) : this.root;
      cascade = near.with(hypothesis.laws.map(({ rule }) => this.programOf(rule)));
      this.cascades.set(hypothesis, cascade);
    }
    return cascade;
  }

  private programOf(rule: Rule): Program {
    let program = this.programs.get(rule);
    if (!program) {
      // The verifier refuses such a rule from a coder, but a user can start a fork with one.
      const reason = refusal(rule);
      if (reason) throw new InputError(reason);
      const [from, to] = sidesOf(rule);
      program = [this.inventory.encode(from), this.inventory.encode(to)];
      this.programs.set(rule, program);
    }
    return program;
  }

  private spare({ programs }: ProgramCascade): Coded {
    const used = this.show(programs.flat().join(""));
    for (let code = FIRST_SPARE; ; code++) {
      const character = String.fromCodePoint(code);
      if (!this.alphabet.has(character) && !used.includes(character))
        return this.inventory.encode([character]);
    }
  }

  /** The programs that both cascades hold are the same objects, in the same order. */
  private edits(before: ProgramCascade, after: ProgramCascade): Edit[] {
    const edits: Edit[] = [];
    let at = 0;
    const removeUpTo = (end: number) => {
      for (; at < end; at++) edits.push({ kind: "remove", at });
    };
    for (const program of after.programs) {
      const kept = before.programs.indexOf(program, at);
      if (kept < 0) {
        const rule = ruleOf(this.inventory.decode(program[0]), this.inventory.decode(program[1]));
        edits.push({ kind: "insert", at, rule });
      } else {
        removeUpTo(kept);
        at++;
      }
    }
    removeUpTo(before.programs.length);
    return edits;
  }
}

export const createTask: CreateTask<ReplaceFindings> = (data, settings) => new ReplaceTask(data, settings);
