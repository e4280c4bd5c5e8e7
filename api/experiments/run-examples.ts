import { differs } from "../../agents/model/example-selection.ts";
import { readTrace } from "../../host/traces/read-trace.ts";
import { shownForm } from "../../src/formats/reading.ts";
import { InputError } from "../../src/input-error.ts";
import { loadTask } from "../../src/problems/load.ts";
import { compileCascade } from "../../src/rules/cascade.ts";
import { printRule } from "../../src/rules/print.ts";
import { rulesOf } from "../../src/search/hypothesis.ts";
import { SearchSettings } from "../../src/search/settings.ts";
import { cheaper } from "../../src/search/tree.ts";
import { hypothesisOf } from "../../traces/inspection/cascade.ts";
import { ancestry } from "../../traces/reading/trace.ts";
import { type PromptOptions, provenCode, type TrainingExample, trainingExample } from "./training-example.ts";

export interface RunExampleOptions extends PromptOptions {
  /** Shows each form with its attested reflex, as a coder sees it in a search, and not with the law's output. */
  readonly reflexes?: boolean;
}

/** A training example for each law that lowered the cost on a run's way to its result. */
export async function* examplesOfRun(
  run: string,
  options: RunExampleOptions = {},
): AsyncGenerator<TrainingExample> {
  const trace = await readTrace(run);
  const task = await loadTask(trace.task, SearchSettings.parse(trace.settings));
  const reading = task.reading ?? task.conclude(task.start).ruleFile.reading;
  if (reading.raw) throw new InputError(`${run} holds replace programs. Training examples are sound laws.`);
  const taught = new Set<string>();
  for (const node of ancestry(trace.best)) {
    if (!node.parent || !cheaper(node, node.parent)) continue;
    const hypothesis = hypothesisOf(node, task.reading);
    const rules = rulesOf(hypothesis);
    const inherited = new Set(hypothesisOf(node.parent, task.reading).laws);
    const { derive } = compileCascade(rules, reading);
    const examples = task.examples(hypothesis);
    const stages = examples.map(({ input }) => [input, ...derive(input)]);
    for (const [at, law] of hypothesis.laws.entries()) {
      const words = stages.map((forms) => ({ form: forms[at]!, target: forms[at + 1]! }));
      if (inherited.has(law) || taught.has(printRule(law.rule)) || !words.some(differs)) continue;
      taught.add(printRule(law.rule));
      const asked = words.map((word, i) => ({
        form: shownForm(word.form, reading),
        target: examples[i]!.target,
        marked: differs(word),
      }));
      yield trainingExample(options.reflexes ? asked : words, await provenCode(law.rule, words), options);
    }
  }
}
