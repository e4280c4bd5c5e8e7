import type { Reading } from "../../formats/reading.ts";
import type { Segment } from "../../phonology/word.ts";
import type { Grammar } from "../../prior/grammar.ts";
import { remember } from "../../remember.ts";
import type { Hypothesis } from "../../search/hypothesis.ts";
import type { Move } from "../../search/move.ts";
import { descend } from "../../search/policy.ts";
import type { Assessment, CreateTask, Effort, Example, Task } from "../task.ts";
import type { Ancestry } from "./ancestry.ts";
import { conclusionsOf } from "./conclusions/conclusions.ts";
import { relatednessIn } from "./conclusions/relatedness.ts";
import { FamilyHypotheses } from "./hypotheses.ts";
import type { History } from "./model/history.ts";
import { familyMoves } from "./moves.ts";
import { forMethod, forUser, inRankOrder } from "./order.ts";
import type { FamilyTable } from "./table.ts";

/** Protoforms and a tree from the daughters alone: the first part of `verner reconstruct`. */
export class FamilyTask implements Task<Ancestry> {
  readonly effort: Effort = {
    steps: 40,
    goalsPerStep: 1,
    patience: 0,
    repairs: 0,
    stacking: false,
    stopWhenSolved: false,
  };
  readonly policy = descend;
  readonly hasNoLaws = true;
  readonly start: Hypothesis;
  readonly moves: readonly Move[];
  readonly reading: Reading;
  readonly family: FamilyHypotheses;
  /** The examples: each form of each daughter. */
  private readonly cells: readonly { readonly set: number; readonly language: number }[];
  private readonly assessments = new WeakMap<History, Assessment>();

  private readonly table: FamilyTable;

  constructor(
    private readonly given: FamilyTable,
    grammar: Grammar,
  ) {
    const table = forMethod(given);
    this.table = table;
    this.family = new FamilyHypotheses(table, grammar);
    this.start = this.family.start;
    this.moves = familyMoves(this.family);
    this.reading = table.reading;
    const { sets } = this.family.model;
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
    const { sets } = this.family.model;
    const history = this.family.historyOf(hypothesis);
    const expected = history.expectedOfDaughters();
    return this.cells.map(({ set, language }) => ({
      input: sets.wordOf(history.root, set),
      output: sets.wordOf(expected[language]!, set),
      target: sets.wordOf(sets.layers[language]!, set),
      gloss: [this.table.sets[set]!.gloss, this.table.daughters[language]!.name].filter(Boolean).join(", "),
    }));
  }

  assess(hypothesis: Hypothesis): Assessment {
    const history = this.family.historyOf(hypothesis);
    return remember(this.assessments, history, () => {
      const { sets } = this.family.model;
      const { root } = history;
      const expected = history.expectedOfDaughters();
      let [before, after] = [0, 0];
      const distances = this.cells.map(({ set, language }) => {
        let faults = 0;
        for (const column of sets.columnsOf(set)) {
          before += Number(root[column] !== sets.layers[language]![column]);
          faults += Number(expected[language]![column] !== sets.layers[language]![column]);
        }
        after += faults;
        return faults;
      });
      const reward = before === 0 ? 1 : 1 - after / before;
      return { cost: history.bits, reward, distances, key: this.family.keyOf(hypothesis) };
    });
  }

  segmentsAt(): readonly Segment[] {
    return this.family.model.sets.sounds.segments.slice(1);
  }

  goalFor(): undefined {
    return undefined;
  }

  conclude(hypothesis: Hypothesis) {
    const found = conclusionsOf(this.family, this.family.historyOf(hypothesis));
    const relatedness = relatednessIn(inRankOrder(this.given), found.tree);
    return {
      ruleFile: { rules: [], reading: this.reading },
      findings: forUser({ ...found, relatedness }, this.given),
    };
  }
}

export const createTask: CreateTask<Ancestry> = (data, { grammar }) =>
  new FamilyTask(data as FamilyTable, grammar);
