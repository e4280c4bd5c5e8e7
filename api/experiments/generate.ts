import { type Algorithm, type SyntheticOptions, syntheticProblems } from "./synthetic.ts";
import { type PromptOptions, provenCode, type TrainingExample, trainingExample } from "./training-example.ts";

export interface GenerateOptions extends SyntheticOptions, PromptOptions {}

/** Synthetic training examples: the prompt for a random law, and the law's code as the reply. */
export async function* generate(
  algorithm: Algorithm,
  options: GenerateOptions = {},
): AsyncGenerator<TrainingExample> {
  const { count = 1000 } = options;
  for await (const { laws, pairs } of syntheticProblems(algorithm, "training", { ...options, count })) {
    const words = pairs.map(({ protoform, reflex }) => ({ form: protoform, target: reflex }));
    yield trainingExample(words, await provenCode(laws[0]!, words), options);
  }
}
