import { digest } from "../../digest.ts";
import type { Reading } from "../../formats/reading.ts";
import { MORPHEME_BOUNDARY, type Segment, type Word } from "../../phonology/word.ts";
import type { RuleFile } from "../../rules/rule-file.ts";
import type { Goal } from "../../search/goal.ts";
import { type Edit, faultOf, type Hypothesis, rulesOf } from "../../search/hypothesis.ts";
import type { DraftRequest, Move } from "../../search/move.ts";
import { hypothesisAt } from "../../search/tree.ts";
import type { Assessment, Effort, Example, Task } from "../task.ts";
import { theoriesFor } from "./drafts.ts";
import { type Detail, goalOf, goalsAt } from "./goals.ts";
import type { Entries, Theory } from "./hidden-forms.ts";
import { descendAndReconsider } from "./policy.ts";
import type { TheoryEditor } from "./theory-editor.ts";

/** Steps spent on other branches after the last gain. A small table is quick to search, and more often misleads. */
const patienceFor = (cells: number) => Math.round(Math.min(30, Math.max(4, 1500 / cells)));

/** The edits that make one theory into another. */
function editsBetween(base: Theory, { rules, entries }: Theory): Edit[] {
  const edits: Edit[] = base.rules.flatMap((rule, at) =>
    rules.includes(rule) ? [] : { kind: "remove", at },
  );
  let next = 0;
  for (const rule of rules) {
    const at = base.rules.indexOf(rule);
    if (at >= next) next = at + 1;
    else edits.push(at < 0 ? { kind: "insert", at: next, rule } : { kind: "move", at, to: next });
  }
  const revised = Object.entries(entries).filter(([key, value]) => base.entries[key] !== value);
  return revised.length > 0 ? [...edits, { kind: "revise", entries: Object.fromEntries(revised) }] : edits;
}

/** A search for rules and hidden forms together. Its lexicon holds the entries; the stems follow from the rest. */
export abstract class HiddenFormsTask<Findings> implements Task<Findings> {
  readonly effort: Effort;
  readonly policy = descendAndReconsider((nodes, id) =>
    this.editor.scorer.ruleBits(rulesOf(hypothesisAt(this, nodes, id))),
  );
  readonly moves: readonly Move[] = [
    {
      name: "environments",
      description: "Finds a rule for a goal, with the underlying forms that suit it.",
      goals: (hypothesis) => this.goals(hypothesis),
      draft: (hypothesis, request) => this.draft(hypothesis, request),
    },
  ];
  private readonly assessments = new WeakMap<Theory, Assessment>();

  constructor(
    protected readonly editor: TheoryEditor,
    readonly start: Hypothesis,
    readonly reading: Reading,
    patience = patienceFor(editor.scorer.hidden.cells.length),
  ) {
    this.effort = {
      steps: 70,
      goalsPerStep: 6,
      patience,
      repairs: 0,
      stacking: false,
      stopWhenSolved: false,
      doubtsSolutions: true,
    };
  }

  abstract conclude(hypothesis: Hypothesis): ReturnType<Task<Findings>["conclude"]>;

  examples(hypothesis: Hypothesis): Example[] {
    const { scorer } = this.editor;
    const { inventory, cells } = scorer.hidden;
    const stages = scorer.stages(this.theoryOf(hypothesis));
    return cells.map(({ surface, gloss }, cell) => ({
      input: inventory.decode(stages[0]![cell]!),
      output: inventory.decode(scorer.surfaces.shown(stages.at(-1)![cell]!)),
      target: surface,
      gloss,
    }));
  }

  assess(hypothesis: Hypothesis): Assessment {
    const theory = this.theoryOf(hypothesis);
    let assessment = this.assessments.get(theory);
    if (!assessment) {
      const { scorer } = this.editor;
      const { surfaces, hidden } = scorer;
      const stages = scorer.stages(theory);
      const [inputs, outputs] = [stages[0]!, stages.at(-1)!];
      const [before, distances] = [inputs, outputs].map((forms) =>
        forms.map((form, cell) => surfaces.distance(cell, form)),
      );
      const sum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0);
      const left = sum(distances!);
      const forms = [...inputs, ...outputs].map((form) => hidden.inventory.decode(form).join(" "));
      assessment = {
        cost: theory.cost,
        reward: left === 0 ? 1 : 1 - left / Math.max(sum(before!), 1),
        distances: distances!,
        key: digest(forms.join("\n")),
      };
      this.assessments.set(theory, assessment);
    }
    return assessment;
  }

  segmentsAt(hypothesis: Hypothesis, at: number): Segment[] {
    const { scorer } = this.editor;
    const { inventory, cells } = scorer.hidden;
    const derived = inventory.decode(scorer.stages(this.theoryOf(hypothesis))[at]!.join(""));
    // A new law may bring other stems with it, which are made of the attested segments.
    const segments = new Set([...derived, ...cells.flatMap((cell) => cell.surface)]);
    segments.delete(MORPHEME_BOUNDARY);
    return [...segments].sort();
  }

  private goals(hypothesis: Hypothesis): Goal[] {
    return goalsAt(this.editor, this.theoryOf(hypothesis));
  }

  goalFor(hypothesis: Hypothesis, { from, to }: { from: Word; to: Word }): Goal | undefined {
    const label = `${from.join(" ") || "∅"} → ${to.join(" ") || "∅"}`;
    const { opportunities } = this.editor.survey(this.theoryOf(hypothesis));
    const opportunity = opportunities.find(({ alternations }) => alternations.includes(label));
    return opportunity && goalOf(opportunity, this.editor.scorer.rows);
  }

  private draft(hypothesis: Hypothesis, { goal, appendOnly }: DraftRequest): Edit[][] {
    const base = this.theoryOf(hypothesis);
    const theories = goal.detail ? theoriesFor(goal.detail as Detail, base, this.editor, appendOnly) : [];
    const changed = theories.filter((theory) => {
      const edits = editsBetween(base, theory);
      return edits.length > 0 && !faultOf(hypothesis, edits);
    });
    return this.editor.finalists(changed, base).map((theory) => editsBetween(base, theory));
  }

  protected ruleFileOf(hypothesis: Hypothesis): RuleFile {
    const segments = [...new Set(this.examples(hypothesis).flatMap(({ input }) => input))].sort();
    return { rules: rulesOf(hypothesis), reading: this.reading, segments };
  }

  protected theoryOf(hypothesis: Hypothesis): Theory {
    return this.editor.theory(rulesOf(hypothesis), hypothesis.lexicon as Entries);
  }
}
