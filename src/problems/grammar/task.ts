import { distance } from "fastest-levenshtein";
import { digest } from "../../digest.ts";
import { DEFAULT_READING } from "../../formats/reading.ts";
import type { Coded } from "../../phonology/inventory.ts";
import type { Segment } from "../../phonology/word.ts";
import type { Rule } from "../../rules/rule.ts";
import type { Goal } from "../../search/goal.ts";
import type { Edit, Hypothesis } from "../../search/hypothesis.ts";
import type { DraftRequest, Move } from "../../search/move.ts";
import type { SelectionPolicy } from "../../search/policy.ts";
import type { SearchSettings } from "../../search/settings.ts";
import { bestNode } from "../../search/tree.ts";
import type { Assessment, CreateTask, Effort, Example, Explored, Task } from "../task.ts";
import { Analyst, theoryOf } from "./analysis.ts";
import { findingsFor, type GrammarFindings, type ScoredGrammar } from "./findings.ts";
import type { GrammarData } from "./sample.ts";
import { type Step, Surveyor } from "./steps.ts";

const QUESTIONS: Record<Step["kind"], string> = {
  copy: "what is a copy",
  infix: "what every word has inside it",
  affixes: "what every word begins or ends with",
};

/** The front needs the grammars that do not pay too, so every node is extended, the cheapest first. */
const extendEveryNode: SelectionPolicy = ({ nodes, current, spent }) => {
  // The affixes are the last thing that a grammar is given.
  const open = nodes.filter(
    ({ id, edits }) => !spent.has(id) && edits.every(({ kind }) => kind !== "revise"),
  );
  if (open.length === 0) return undefined;
  const { id, parent } = bestNode(open);
  const onward = id === current.id || parent === current.id;
  return onward
    ? { node: id }
    : { node: id, backtrack: `node ${id} may lead to another grammar of the front` };
};

/** Artificial grammar learning: rules and affixes that leave the least of each word to be listed. */
class GrammarTask implements Task<GrammarFindings> {
  readonly effort: Effort = {
    steps: 60,
    goalsPerStep: 40,
    patience: 60,
    repairs: 0,
    stacking: false,
    stopWhenSolved: false,
    doubtsSolutions: true,
  };
  readonly policy = extendEveryNode;
  readonly start: Hypothesis = { laws: [], lexicon: {} };
  readonly moves: readonly Move[] = [
    {
      name: "environments",
      description: "Drafts the edit that a goal names.",
      goals: (hypothesis) => this.goals(hypothesis),
      draft: (hypothesis, request) => this.draft(hypothesis, request),
    },
  ];
  readonly reading = { ...DEFAULT_READING, segmented: true };
  private readonly analyst: Analyst;
  private readonly words: readonly Coded[];
  private readonly surveyor: Surveyor;
  private readonly candidates = new WeakMap<Hypothesis, ScoredGrammar & { key: string }>();
  private readonly steps = new WeakMap<Hypothesis, Map<string, Step>>();

  constructor(
    private readonly data: GrammarData,
    private readonly settings: SearchSettings,
  ) {
    this.analyst = new Analyst(data.syllables, settings.grammar);
    this.words = data.words.map((word) => this.analyst.encode(word));
    this.surveyor = new Surveyor(this.analyst, this.words, settings.grammar.star);
  }

  refusal({ target }: Rule): string | undefined {
    return target.length > 0 ? "must be an insertion, since a stem is what is left of its word" : undefined;
  }

  examples(hypothesis: Hypothesis): Example[] {
    const { inventory } = this.analyst;
    return this.derivations(hypothesis).map(({ underlying, surface }, at) => ({
      input: inventory.decode(underlying),
      output: inventory.decode(surface),
      target: inventory.decode(this.words[at]!),
    }));
  }

  assess(hypothesis: Hypothesis): Assessment {
    const { cost, key } = this.candidateOf(hypothesis);
    const derivations = this.derivations(hypothesis);
    const distances = derivations.map(({ surface }, at) => distance(surface, this.words[at]!));
    const before = derivations.reduce(
      (sum, { underlying }, at) => sum + distance(underlying, this.words[at]!),
      0,
    );
    const left = distances.reduce((sum, each) => sum + each, 0);
    return { cost, reward: 1 - left / Math.max(before, 1), distances, key };
  }

  segmentsAt(): Segment[] {
    return [...new Set(this.analyst.inventory.decode(this.words.join("")))].sort();
  }

  private goals(hypothesis: Hypothesis): Goal[] {
    const steps = [...this.stepsAt(hypothesis)];
    return Object.entries(QUESTIONS).flatMap(([kind, question]): Goal[] => {
      const leaves = steps
        .filter(([, step]) => step.kind === kind)
        .map(
          ([id, { label, words }]): Goal => ({
            id,
            parent: kind,
            level: "outcome",
            label,
            words,
            promise: words.length,
          }),
        );
      const words = [...new Set(leaves.flatMap((leaf) => leaf.words))];
      return leaves.length > 0
        ? [{ id: kind, level: "sound", label: question, words, promise: words.length }, ...leaves]
        : [];
    });
  }

  /** Nothing here is a change of one sound into another. */
  goalFor(): undefined {
    return undefined;
  }

  private draft(hypothesis: Hypothesis, { goal }: DraftRequest): Edit[][] {
    const step = this.stepsAt(hypothesis).get(goal.id);
    return step ? [[step.edit]] : [];
  }

  conclude(hypothesis: Hypothesis, explored: () => readonly Explored[] = () => []) {
    const best = this.candidateOf(hypothesis);
    const others = explored().map((other) => this.candidateOf(other.hypothesis));
    return {
      ruleFile: { rules: best.theory.rules, reading: this.reading, segments: this.segmentsAt() },
      findings: findingsFor(best, others, this.data, this.analyst),
    };
  }

  /** An exception is derived from itself, and so comes out wrong. */
  private derivations(hypothesis: Hypothesis) {
    const { theory, parses } = this.candidateOf(hypothesis);
    return parses.map(({ stem }, at) => this.analyst.derive(theory, stem ?? this.words[at]!));
  }

  /** The same rule is another goal under another grammar, so its id names both. */
  private stepsAt(hypothesis: Hypothesis): Map<string, Step> {
    if (!this.steps.has(hypothesis)) {
      const { theory, key } = this.candidateOf(hypothesis);
      const steps = this.surveyor.stepsFrom(theory);
      this.steps.set(hypothesis, new Map(steps.map((step) => [`${step.label} @${key}`, step])));
    }
    return this.steps.get(hypothesis)!;
  }

  private candidateOf(hypothesis: Hypothesis) {
    if (!this.candidates.has(hypothesis)) {
      const { analyst } = this;
      const theory = theoryOf(hypothesis);
      const parses = this.words.map((word) => analyst.parse(theory, word));
      const frames = parses.map(({ stem }) =>
        stem === undefined ? [] : analyst.frameOf(theory, stem.length),
      );
      const size = analyst.sizeOf(theory);
      const listed = parses.reduce((sum, { symbols }) => sum + symbols, 0);
      const cost = this.settings.rulePrice * size + listed;
      this.candidates.set(hypothesis, {
        theory,
        parses,
        frames,
        key: digest(JSON.stringify(frames)),
        size,
        listed,
        cost,
      });
    }
    return this.candidates.get(hypothesis)!;
  }
}

export const createTask: CreateTask<GrammarFindings> = (data, settings) =>
  new GrammarTask(data as GrammarData, settings);
