import { z } from "zod";
import { InputError } from "../../src/input-error.ts";
import { spaced } from "../../src/phonology/word.ts";
import { loadTask } from "../../src/problems/load.ts";
import type { Example, Task } from "../../src/problems/task.ts";
import { compileCascade } from "../../src/rules/cascade.ts";
import { rulesOf } from "../../src/search/hypothesis.ts";
import { SearchSettings } from "../../src/search/settings.ts";
import type { Trace } from "../reading/trace.ts";
import { type Candidate, cascadeOf, hypothesisOf } from "./cascade.ts";
import { inColumns, type Stage } from "./derivation.ts";

export const isDerived = ({ output, target }: Pick<Example, "output" | "target">) =>
  spaced(output) === spaced(target);

const form = z.array(z.string());
/** Tasks trust their data, and a trace is a file like any other. */
const Examples = z.array(z.object({ input: form, output: form, target: form, gloss: z.string().optional() }));

/** How many candidates' words are kept: enough for a node, its parent and what was tried on it. */
const REMEMBERED = 32;

/** The words of a run under any of its hypotheses. A trace holds none: its task derives them again. */
export class Words {
  private readonly recent = new Map<Candidate, readonly Example[]>();
  private raw?: boolean;
  /** The words before the search, by which they are named and found. */
  readonly given: readonly Example[];

  private constructor(private readonly task: Task) {
    this.given = Examples.parse(task.examples(task.start));
  }

  static async of({ task, settings }: Trace): Promise<Words> {
    try {
      return new Words(await loadTask(task, SearchSettings.parse(settings)));
    } catch (cause) {
      const why = cause instanceof z.ZodError ? cause.issues[0]!.message : (cause as Error).message;
      throw new InputError(`The words of this ${task.kind} trace cannot be read: ${why}`, { cause });
    }
  }

  under(candidate: Candidate): readonly Example[] {
    const examples = this.recent.get(candidate) ?? this.task.examples(hypothesisOf(candidate));
    this.recent.set(candidate, examples);
    if (this.recent.size > REMEMBERED) this.recent.delete(this.recent.keys().next().value!);
    return examples;
  }

  /** A test of whether any of these laws changes a word. */
  changedBy(candidate: Candidate, laws: readonly number[]): (word: number) => boolean {
    const [examples, cascade] = [this.under(candidate), this.compiled(candidate)];
    return (word) => {
      const { input } = examples[word]!;
      const forms = laws.length > 0 ? [input, ...cascade.derive(input)] : [];
      return laws.some((at) => spaced(forms[at]!) !== spaced(forms[at + 1]!));
    };
  }

  private compiled(candidate: Candidate) {
    this.raw ??= (this.task.reading ?? this.task.conclude(this.task.start).ruleFile.reading).raw;
    return compileCascade(rulesOf(hypothesisOf(candidate)), { raw: this.raw });
  }

  /** From the input, through each law that changes the word, to the form that is wanted. */
  derivation(candidate: Candidate, word: number): Stage[] {
    const { input, output, target } = this.under(candidate)[word]!;
    const { laws } = cascadeOf(candidate);
    const forms = this.compiled(candidate).derive(input);
    const stages = [
      { kind: "input" as const, form: input },
      ...forms.map((form, at) => ({ kind: "law" as const, at, law: laws[at]!.rule, form })),
      // It differs from the last law's form where stress or boundaries are left out of the comparison.
      { kind: "output" as const, form: output },
    ].filter(({ form }, at, all) => at === 0 || spaced(form) !== spaced(all[at - 1]!.form));
    const all = [...stages, { kind: "target" as const, form: target }];
    const rows = inColumns(all.map(({ form }) => form));
    return all.map(({ form, ...stage }, at) => ({ ...stage, cells: rows[at]! }));
  }
}
