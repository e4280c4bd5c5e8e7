import { LRUCache } from "lru-cache";
import { z } from "zod";
import { historiesOf } from "../../src/evidence/stages.ts";
import type { Pair } from "../../src/formats/pair.ts";
import type { Reading } from "../../src/formats/reading.ts";
import { letteredForm, shownForm, spelledForm } from "../../src/formats/reading.ts";
import { InputError } from "../../src/input-error.ts";
import type { Word } from "../../src/phonology/word.ts";
import { spaced } from "../../src/phonology/word.ts";
import { loadTask } from "../../src/problems/load.ts";
import type { ParadigmFindings } from "../../src/problems/paradigm/findings.ts";
import type { Example, Task } from "../../src/problems/task.ts";
import { remember } from "../../src/remember.ts";
import { entryOf } from "../../src/reports/wording.ts";
import type { Cascade } from "../../src/rules/cascade.ts";
import { compileCascade } from "../../src/rules/cascade.ts";
import { lawPrinter } from "../../src/rules/print.ts";
import { lawsOfLayer, type Stratum } from "../../src/rules/stratum.ts";
import type { Hypothesis } from "../../src/search/hypothesis.ts";
import { rulesOf } from "../../src/search/hypothesis.ts";
import { SearchSettings } from "../../src/search/settings.ts";
import type { Trace } from "../reading/trace.ts";
import { type Candidate, cascadeOf, hypothesisOf } from "./cascade.ts";
import type { Stage } from "./derivation.ts";

export const isDerived = ({ output, target }: Pick<Example, "output" | "target">) =>
  spaced(output) === spaced(target);

const form = z.array(z.string());
/** Tasks trust their data, and a trace is a file like any other. */
const Examples = z.array(z.object({ input: form, output: form, target: form, gloss: z.string().optional() }));

/** How many candidates' words are kept: enough for a node, its parent and what was tried on it. */
const REMEMBERED = 32;

/** The words of a run under any of its hypotheses, in the list's own letters. A trace holds none: its task derives them. */
export class Words {
  private readonly recent = new LRUCache<Candidate, { raw: readonly Example[]; shown: readonly Example[] }>({
    max: REMEMBERED,
  });
  readonly reading: Reading;
  private readonly cascades = new WeakMap<Candidate, readonly { layer?: Stratum; cascade: Cascade }[]>();
  /** The words before the search, by which they are named and found. */
  readonly given: readonly Example[];

  private constructor(
    private readonly task: Task,
    private readonly kind: string,
  ) {
    this.reading = task.reading ?? task.conclude(task.start).ruleFile.reading;
    this.given = this.shown(Examples.parse(task.examples(task.start)));
  }

  static async of({ task, settings }: Trace): Promise<Words> {
    try {
      return new Words(await loadTask(task, SearchSettings.parse(settings)), task.kind);
    } catch (cause) {
      const why = cause instanceof z.ZodError ? cause.issues[0]!.message : (cause as Error).message;
      throw new InputError(`The words of this ${task.kind} trace cannot be read: ${why}`, { cause });
    }
  }

  hypothesisOf(candidate: Candidate): Hypothesis {
    return hypothesisOf(candidate, this.task.reading);
  }

  under(candidate: Candidate): readonly Example[] {
    return this.examples(candidate).shown;
  }

  /** The words under a candidate as pairs, in the segments that its laws name. */
  pairs(candidate: Candidate): Pair[] {
    return this.examples(candidate).raw.map(({ input, target }) => ({ protoform: input, reflex: target }));
  }

  strata(candidate: Candidate): readonly Stratum[] {
    return this.task.strataOf?.(this.hypothesisOf(candidate)) ?? [];
  }

  /** A word's form before each law, and after the last. */
  forms(candidate: Candidate, word: number): Word[] {
    return this.way(candidate, word).forms.map((form) => letteredForm(form, this.reading));
  }

  /** A test of whether any of these laws changes a word. */
  changedBy(candidate: Candidate, laws: readonly number[]): (word: number) => boolean {
    return (word) => {
      const forms = laws.length > 0 ? this.forms(candidate, word) : [];
      return laws.some((at) => spaced(forms[at]!) !== spaced(forms[at + 1]!));
    };
  }

  /** The stem of each row of a paradigm. A trace holds none, since they follow from the laws and the affixes. */
  stems(candidate: Candidate): { row: string; stem: string; explained: boolean }[] {
    if (this.kind !== "paradigm") return [];
    const findings = this.task.conclude(this.hypothesisOf(candidate)).findings as ParadigmFindings;
    const nearest = new Map(findings.unexplained.map(({ row, nearestStem }) => [row, nearestStem]));
    return findings.rows.flatMap(({ gloss }, row) => {
      const stem = findings.stems[row] ?? nearest.get(row);
      return stem === undefined ? [] : { row: gloss ?? `row ${row + 1}`, stem, explained: !nearest.has(row) };
    });
  }

  /** Whether the laws are sound laws between attested forms, of whose order the words can be asked. */
  get haveOrders(): boolean {
    return !["replace", "grammar", "family"].includes(this.kind);
  }

  /** From the input, through each law that changes the word, to the form that is wanted. */
  derivation(candidate: Candidate, word: number): Stage[] {
    const { input, output, target } = this.examples(candidate).raw[word]!;
    const { laws } = cascadeOf(candidate);
    const { layer, forms } = this.way(candidate, word);
    const entry = layer && { kind: "law" as const, law: this.entryText(layer), form: forms[0]! };
    const stages = [
      { kind: "input" as const, form: input },
      ...(entry ? [entry] : []),
      ...forms.slice(1).map((form, at) => ({ kind: "law" as const, at, law: laws[at]!.rule, form })),
      // It differs from the last law's form where stress or boundaries are left out of the comparison.
      { kind: "output" as const, form: output },
    ].filter(
      (stage, at, all) => at === 0 || stage === entry || spaced(stage.form) !== spaced(all[at - 1]!.form),
    );
    const all = [...stages, { kind: "target" as const, form: target }];
    const histories = historiesOf(all.map(({ form }) => form));
    return all.map(({ form, ...stage }, at) => {
      const write = at >= stages.length - 1 && at > 0 ? spelledForm : letteredForm;
      return {
        ...stage,
        cells: histories.map((history) => (history[at] ? write([history[at]], this.reading)[0]! : null)),
      };
    });
  }

  private shown(examples: readonly Example[]): readonly Example[] {
    const { reading } = this;
    return examples.map(({ input, output, target, gloss }) => ({
      input: letteredForm(input, reading),
      output: spelledForm(output, reading),
      target: spelledForm(target, reading),
      gloss,
    }));
  }

  private examples(candidate: Candidate) {
    if (!this.recent.has(candidate)) {
      const raw = this.task.examples(this.hypothesisOf(candidate));
      this.recent.set(candidate, { raw, shown: this.shown(raw) });
    }
    return this.recent.get(candidate)!;
  }

  /** The layer through which the search derives a word. Until it enters, a loan has the form in which it will. */
  private way(candidate: Candidate, word: number): { layer?: Stratum; forms: Word[] } {
    const { input, output } = this.examples(candidate).raw[word]!;
    const ways = remember(this.cascades, candidate, () => {
      const rules = rulesOf(this.hypothesisOf(candidate));
      return [undefined, ...this.strata(candidate)].map((layer) => ({
        layer,
        cascade: compileCascade(lawsOfLayer(rules, layer), this.reading),
      }));
    });
    const fits = ({ cascade }: (typeof ways)[number]) =>
      spaced(shownForm(cascade.apply(input), this.reading)) === spaced(output);
    const { layer, cascade } = (ways.length > 1 && ways.find(fits)) || ways[0]!;
    const forms = [input, ...cascade.derive(input)].slice(layer?.laws.length);
    return { layer, forms: [...Array<Word>(layer?.entersAfter ?? 0).fill(forms[0]!), ...forms] };
  }

  private entryText(layer: Stratum): string {
    const laws = layer.laws.map((law) => lawPrinter(this.reading)(law)).join("; ");
    return `enters ${entryOf(layer)}, with the layer ${layer.name}${laws && `, adapted by ${laws}`}`;
  }
}
