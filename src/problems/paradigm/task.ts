import type { Hypothesis } from "../../search/hypothesis.ts";
import type { SearchSettings } from "../../search/settings.ts";
import { HiddenFormsTask } from "../hidden/hidden-task.ts";
import { TheoryEditor } from "../hidden/theory-editor.ts";
import type { CreateTask } from "../task.ts";
import { findingsOf, type ParadigmFindings } from "./findings.ts";
import { firstAffixes } from "./first-affixes.ts";
import { Inflections } from "./inflections.ts";
import { inSearchOrder, type Lexeme, type Paradigm } from "./table.ts";

const textOf = ({ forms }: Lexeme, order: readonly number[] = [...forms.keys()]) =>
  JSON.stringify(order.map((at) => forms[at]));

/** Stems, affixes and rules for a table of inflections: the task of `verner paradigm`. */
class ParadigmTask extends HiddenFormsTask<ParadigmFindings> {
  /** Which row of the search each row of the table is. One that is repeated is no further evidence. */
  private readonly places: ReadonlyMap<string, number>;

  constructor(
    private readonly paradigm: Paradigm,
    settings: SearchSettings,
  ) {
    const { columns, rows: all } = inSearchOrder(paradigm);
    const filled = all.filter(({ forms }) => forms.some(Boolean));
    const rows = [...new Map(filled.map((row) => [textOf(row), row])).values()];
    const inflections = new Inflections({ columns, rows }, paradigm.order);
    const editor = new TheoryEditor(inflections, settings);
    const { laws = [], affixes } = paradigm;
    const guessed = { ...firstAffixes(inflections, editor), ...affixes };
    const rules = laws.map(({ rule }) => rule);
    const lexicon = laws.length > 0 ? editor.settle(editor.theory(rules, guessed)).entries : guessed;
    super(editor, { laws, lexicon }, paradigm.reading);
    this.places = new Map(rows.map((row, place) => [textOf(row), place]));
  }

  conclude(hypothesis: Hypothesis) {
    const { paradigm } = this;
    const { rules, entries, stems } = this.theoryOf(hypothesis);
    const words = stems.map((stem) => this.editor.scorer.hidden.inventory.decode(stem));
    const ofRows = paradigm.rows.map((row) => words[this.places.get(textOf(row, paradigm.order)) ?? -1]);
    return {
      ruleFile: this.ruleFileOf(hypothesis),
      findings: findingsOf(paradigm, rules, entries, ofRows),
    };
  }
}

export const createTask: CreateTask<ParadigmFindings> = (data, settings) =>
  new ParadigmTask(data as Paradigm, settings);
