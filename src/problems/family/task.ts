import type { Reading } from "../../formats/reading.ts";
import type { Segment } from "../../phonology/word.ts";
import type { Hypothesis } from "../../search/hypothesis.ts";
import type { Move } from "../../search/move.ts";
import { descend } from "../../search/policy.ts";
import type { Assessment, CreateTask, Effort, Example, Task } from "../task.ts";
import type { Ancestry } from "./ancestry.ts";
import { ancestryOf } from "./ancestry.ts";
import type { Layer } from "./comparison/aligned-sets.ts";
import type { Descent } from "./descent.ts";
import { FamilyHypotheses } from "./hypotheses.ts";
import { familyMoves } from "./moves.ts";
import { forMethod, forUser } from "./order.ts";
import type { FamilyTable } from "./table.ts";

/** Protoforms and a tree from the daughters alone: the first part of `verner reconstruct`. */
class FamilyTask implements Task<Ancestry> {
  readonly effort: Effort = {
    steps: 40,
    goalsPerStep: 12,
    patience: 0,
    repairs: 0,
    stacking: true,
    stopWhenSolved: false,
  };
  readonly policy = descend;
  readonly hasNoLaws = true;
  readonly start: Hypothesis;
  readonly moves: readonly Move[];
  readonly reading: Reading;
  private readonly family: FamilyHypotheses;
  /** The examples: each form of each daughter. */
  private readonly cells: readonly { readonly set: number; readonly language: number }[];
  private readonly assessments = new WeakMap<Descent, Assessment>();

  private readonly table: FamilyTable;

  constructor(private readonly given: FamilyTable) {
    const table = forMethod(given);
    this.table = table;
    this.family = new FamilyHypotheses(table);
    this.start = this.family.start;
    this.moves = familyMoves(this.family);
    this.reading = table.reading;
    const { sets } = this.family;
    this.cells = table.sets.flatMap((_, set) =>
      table.daughters.flatMap((_, language) =>
        sets.has(sets.layers[language]!, set) ? { set, language } : [],
      ),
    );
  }

  refusal(): string {
    return "laws are sought on each branch, once the protoforms and the tree are found";
  }

  examples(hypothesis: Hypothesis): Example[] {
    const { sets } = this.family;
    const descent = this.family.descentOf(hypothesis);
    const expected = this.expected(descent);
    return this.cells.map(({ set, language }) => ({
      input: sets.wordOf(descent.ancestor.layer, set),
      output: sets.wordOf(expected[language]!, set),
      target: sets.wordOf(sets.layers[language]!, set),
      gloss: [this.table.sets[set]!.gloss, this.table.daughters[language]!.name].filter(Boolean).join(", "),
    }));
  }

  assess(hypothesis: Hypothesis): Assessment {
    const descent = this.family.descentOf(hypothesis);
    if (!this.assessments.has(descent)) {
      const { sets } = this.family;
      const { layer } = descent.ancestor;
      const expected = this.expected(descent);
      let [before, after] = [0, 0];
      const distances = this.cells.map(({ set, language }) => {
        let faults = 0;
        for (let column = sets.starts[set]!; column < sets.starts[set + 1]!; column++) {
          before += Number(layer[column] !== sets.layers[language]![column]);
          faults += Number(expected[language]![column] !== sets.layers[language]![column]);
        }
        after += faults;
        return faults;
      });
      const reward = before === 0 ? 1 : 1 - after / before;
      this.assessments.set(descent, {
        cost: descent.nats / Math.LN2,
        reward,
        distances,
        key: this.family.keyOf(layer, descent.tree),
      });
    }
    return this.assessments.get(descent)!;
  }

  segmentsAt(): readonly Segment[] {
    return this.family.sets.sounds.segments.slice(1);
  }

  goalFor(): undefined {
    return undefined;
  }

  conclude(hypothesis: Hypothesis) {
    return {
      ruleFile: { rules: [], reading: this.reading },
      findings: forUser(ancestryOf(this.family, this.family.descentOf(hypothesis)), this.given),
    };
  }

  /** What the regular changes give in each daughter. */
  private expected(descent: Descent): Layer[] {
    const layers = descent.expected();
    return this.table.daughters.map(
      (_, language) => layers[descent.branches.findIndex(({ id }) => id === String(language))]!,
    );
  }
}

export const createTask: CreateTask<Ancestry> = (data) => new FamilyTask(data as FamilyTable);
