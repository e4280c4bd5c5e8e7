import { digest } from "../../digest.ts";
import type { Coded } from "../../phonology/inventory.ts";
import type { Goal } from "../../search/goal.ts";
import type { ProgramCascade } from "./cascade.ts";
import type { Question } from "./drafts.ts";
import { keyOf, LONGEST, type Program } from "./program.ts";
import { differences } from "./spans.ts";

/** Programs are drawn from this many of a goal's words, those with least else wrong, and judged on all. */
const WITNESSES = 2;

/** A program whose words are all wrong is as urgent as a difference of this many characters. */
const SUSPICION = 1.5;

/** The goals that a cascade leaves. */
export class Goals {
  /** What one cascade cannot mend another may, so no goal's failure is carried over to the next. */
  private readonly place: string;

  constructor(
    private readonly cascade: ProgramCascade,
    private readonly show: (text: Coded) => string,
  ) {
    this.place = digest(cascade.programs.map((program) => this.label(program)).join());
  }

  /** Each stretch of characters, below it what it should become, and then the programs to reconsider. */
  tree(maxPrograms: number): Goal[] {
    const parents = new Map<string, Goal>();
    const leaves = this.outcomes().map(([from, leaf]) => {
      const id = `text ${this.show(from)}`;
      const { words = [], promise = 0 } = parents.get(id) ?? {};
      parents.set(id, {
        id,
        level: "sound",
        label: from ? `what became of ${this.show(from)}` : "what was added",
        words: [...new Set([...words, ...leaf.words])],
        promise: promise + leaf.promise,
      });
      return { ...leaf, parent: id };
    });
    return [...parents.values(), ...leaves, ...this.revisions(maxPrograms)];
  }

  outcome(span: Program, words: readonly number[]): Goal & { detail: Question } {
    const label = this.label(span);
    return {
      id: `${label} at ${this.place}`,
      level: "outcome",
      label,
      words,
      promise: words.length * Math.min(LONGEST, Math.max(span[0].length, span[1].length)),
      detail: { witnesses: this.clearest(words) },
    };
  }

  private outcomes(): [Coded, Goal][] {
    const { outputs, targets, errors } = this.cascade;
    const spans = new Map<string, { span: Program; words: Set<number> }>();
    outputs.forEach((output, word) => {
      for (const span of errors[word] ? differences(output, targets[word]!) : []) {
        const key = keyOf(span);
        spans.set(key, { span, words: (spans.get(key)?.words ?? new Set<number>()).add(word) });
      }
    });
    const heard = new Set<number>();
    return [...spans.values()]
      .sort((a, b) => b.words.size - a.words.size)
      .flatMap(({ span, words }) => {
        const goal = this.outcome(span, [...words]);
        // The same witnesses would give the same programs.
        if (goal.detail.witnesses.every((word) => heard.has(word))) return [];
        for (const word of goal.detail.witnesses) heard.add(word);
        return [[span[0], goal]];
      });
  }

  /** A program is in doubt if it acts on a wrong word or, once the cascade is full, takes up a place. */
  private revisions(maxPrograms: number): Goal[] {
    const { programs, errors } = this.cascade;
    return programs.flatMap((program, at): Goal | [] => {
      const words = this.cascade.holding(at, program[0]);
      const wrong = words.filter((word) => errors[word]);
      if (wrong.length === 0 && programs.length < maxPrograms) return [];
      const right = words.filter((word) => !errors[word]).slice(0, 1);
      return {
        id: `program ${at + 1} at ${this.place}`,
        level: "revision",
        label: `reconsider ${this.label(program)}`,
        words,
        promise: (SUSPICION * (wrong.length + 0.1)) / (words.length + 0.1),
        detail: { witnesses: [...this.clearest(wrong), ...right], instead: at } satisfies Question,
      };
    });
  }

  private clearest(words: readonly number[]): number[] {
    const { errors } = this.cascade;
    return words.toSorted((a, b) => errors[a]! - errors[b]!).slice(0, WITNESSES);
  }

  private label([from, to]: Program): string {
    return `${this.show(from) || "∅"} > ${this.show(to) || "∅"}`;
  }
}
