import { settingsOf } from "../../graphs/options.ts";
import type { Line, Project } from "../../src/formats/project.ts";
import { cascadeKeyOf, linesOf, withLines } from "../../src/formats/project.ts";
import { letteredForm, spelledForm } from "../../src/formats/reading.ts";
import { InputError } from "../../src/input-error.ts";
import { spaced } from "../../src/phonology/word.ts";
import { createTask } from "../../src/problems/reflexes/task.ts";
import type { Task } from "../../src/problems/task.ts";
import { starred, written } from "../../src/reports/wording.ts";
import { withLaws } from "../../src/rules/law-text.ts";
import { parseRule } from "../../src/rules/parse.ts";
import { lawPrinter, lawReading } from "../../src/rules/print.ts";
import { stratumLine } from "../../src/rules/rule-file.ts";
import type { Stratum } from "../../src/rules/stratum.ts";
import { type Edit, type Hypothesis, mapRules, rulesOf } from "../../src/search/hypothesis.ts";
import { type Trial, tryEdits } from "../../tools/trial.ts";
import type { WordLink } from "./evidence.ts";
import { type DerivedList, lawsIn, listsUnder } from "./lists.ts";

/** An edit of the laws that is offered to the user, with all that it would do. */
export interface Revision {
  /** What kind of edit it is, in the words of the page. */
  readonly title: string;
  readonly added: readonly string[];
  readonly removed: readonly string[];
  /** For a law that is moved, or added before the end, its place. */
  readonly moved?: string;
  readonly place?: { readonly relation: "before" | "after"; readonly law: string };
  /** In bits: of the unexplained, and for longer laws. */
  readonly saved: number;
  readonly paid: number;
  /** Each word that comes out otherwise is in one of these. The last three are wrong both before and after. */
  readonly words: Readonly<
    Record<"mends" | "breaks" | "improves" | "worsens" | "alters", readonly WordLink[]>
  >;
  /** The laws as they would then be typed. */
  readonly lines: readonly Line[];
}

export const netCostOf = ({ paid, saved }: Revision): number => paid - saved;

/** Tries edits on the laws of a list of pairs. */
export class Reviser {
  readonly list: DerivedList;
  readonly task: Task;
  readonly hypothesis: Hypothesis;
  private readonly print;

  constructor(private readonly project: Project) {
    this.list = listsUnder(project, cascadeKeyOf(project))[0]!;
    const { pairs, reading, rules, laws, strata } = this.list;
    // In a search the user's laws are free. Here each has its price, so that an edit pays only for what it adds.
    const priced = rules.map((rule, at) => ({ rule, author: "symbolic", fixed: laws[at]!.line.locked }));
    this.task = createTask({ pairs, reading, laws: priced, strata }, settingsOf({}));
    this.hypothesis = this.task.start;
    this.print = lawPrinter(reading);
  }

  read(law: string) {
    return parseRule(law, lawReading(this.list.reading));
  }

  /** Laws are tried as they would be typed. Nothing, if that cannot be read or a locked law is in the way. */
  tried(edits: readonly Edit[]): Trial | undefined {
    try {
      return tryEdits(
        this,
        mapRules(edits, (rule) => this.read(this.print(rule))),
      );
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  revision(title: string, trial: Trial): Revision {
    const { project, hypothesis } = this;
    const key = cascadeKeyOf(project);
    const [before, after] = [hypothesis, trial.after].map((each) => rulesOf(each).map(this.print)) as [
      string[],
      string[],
    ];
    const placed = trial.edits.find(({ kind }) => kind === "move" || kind === "insert");
    const gap = placed?.kind === "move" ? placed.to : placed?.kind === "insert" ? placed.at : undefined;
    const isLater = placed?.kind === "move" && placed.to > placed.at;
    const neighbour = gap === undefined ? undefined : before[isLater ? gap - 1 : gap];
    return {
      title,
      added: after.filter((_, at) => !hypothesis.laws.includes(trial.after.laws[at]!)),
      removed: before.filter((_, at) => !trial.after.laws.includes(hypothesis.laws[at]!)),
      moved: placed?.kind === "move" ? before[placed.at] : undefined,
      place: neighbour === undefined ? undefined : { relation: isLater ? "after" : "before", law: neighbour },
      saved: trial.saved,
      paid: trial.paid,
      words: this.wordsTouched({ task: this.task, hypothesis: trial.after }),
      lines: withLaws(linesOf(project, key), lawsIn(project, key), after, this.task.strataOf?.(trial.after)),
    };
  }

  /** A layer is no edit of the laws, so the project that has it is weighed afresh. */
  withLayer(layer: Stratum): Revision {
    const { project, task, hypothesis } = this;
    const key = cascadeKeyOf(project);
    const [typed, laws] = [lawsIn(project, key), rulesOf(hypothesis).map(this.print)];
    const lines = withLaws(linesOf(project, key), typed, laws, [...(typed.file.strata ?? []), layer]);
    const layered = new Reviser(withLines(project, key, lines));
    const [before, after] = [task.assess(hypothesis), layered.task.assess(layered.hypothesis)];
    const paid = (after.price ?? 0) - (before.price ?? 0);
    return {
      title: "Add a layer of loans",
      added: [stratumLine(layer.name)],
      removed: [],
      place: { relation: "after", law: laws[layer.entersAfter - 1]! },
      saved: before.cost - after.cost + paid,
      paid,
      words: this.wordsTouched(layered),
      lines,
    };
  }

  private wordsTouched(after: Pick<Reviser, "task" | "hypothesis">): Revision["words"] {
    const { task, hypothesis, list } = this;
    const [was, is] = [task.examples(hypothesis), after.task.examples(after.hypothesis)];
    const [far, near] = [task.assess(hypothesis).distances, after.task.assess(after.hypothesis).distances];
    const words: Record<keyof Revision["words"], WordLink[]> = {
      mends: [],
      breaks: [],
      improves: [],
      worsens: [],
      alters: [],
    };
    for (const [row, { input, output }] of is.entries()) {
      const [from, to] = [far[row]!, near[row]!];
      if (spaced(output) === spaced(was[row]!.output) || from + to === 0) continue;
      const effect =
        to === 0
          ? "mends"
          : from === 0
            ? "breaks"
            : to < from
              ? "improves"
              : to > from
                ? "worsens"
                : "alters";
      const [protoform, form] = [letteredForm(input, list.reading), spelledForm(output, list.reading)].map(
        spaced,
      );
      words[effect].push({ word: list.words[row]!, label: `${starred(protoform!)} > ${written(form!)}` });
    }
    return words;
  }
}
