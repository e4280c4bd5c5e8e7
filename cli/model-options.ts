import { Option } from "commander";
import type { ModelOptions } from "../agents/teams.ts";
import { InputError } from "../src/input-error.ts";
import { numberThat, repeated, wholeNumber } from "./option-values.ts";

export interface ModelFlags {
  readonly model?: readonly string[];
  readonly baseUrl?: string;
  readonly modelKey?: readonly string[];
  readonly modelsOnly?: boolean;
  readonly planner?: ModelOptions["planner"];
  readonly prompt?: ModelOptions["prompt"];
  readonly ites?: boolean;
  readonly promptWords?: number;
  readonly reviews?: number;
  readonly toolRounds?: number;
  readonly temperature?: number;
  readonly replyTokens?: number;
  readonly tokenBudget?: number;
  readonly modelConcurrency?: number;
  readonly modelTimeout?: number;
  readonly modelRetries?: number;
}

const count = wholeNumber(1);
const upTo = (most: number) =>
  numberThat(
    `a whole number from 0 to ${most}`,
    (value) => Number.isInteger(value) && value >= 0 && value <= most,
  );
const temperature = numberThat("a number from 0 to 2", (value) => value >= 0 && value <= 2);
const seconds = numberThat("above 0 and at most 300", (value) => value > 0 && value <= 300);

export const modelOptions = () => [
  new Option("--model <name>", "add a model, as NAME or NAME@URL; repeat for an ensemble").argParser(
    repeated,
  ),
  new Option("--base-url <url>", "its OpenAI-compatible server; it is sent a key only by --model-key"),
  new Option("--model-key <name=variable>", "the variable with one model's own key").argParser(repeated),
  new Option("--models-only", "leave out the symbolic coder, as the paper does"),
  new Option("--planner <who>", "who plans for the models (default: model)").choices(["model", "symbolic"]),
  new Option("--prompt <kind>", "short suits a fine-tuned model (default: full)").choices(["full", "short"]),
  new Option("--no-ites", "also show unchanged words that bear on no change"),
  new Option("--prompt-words <n>", "the most words in a prompt (default: 150; 50 in beam search)").argParser(
    count,
  ),
  new Option("--reviews <n>", "how often the models review the cascade (default: 3)").argParser(count),
  new Option("--tool-rounds <n>", "rounds of tool calls for a coder (default: 1)").argParser(upTo(20)),
  new Option("--temperature <x>", "for sampling (default: the server's)").argParser(temperature),
  new Option("--reply-tokens <n>", "the longest reply (default: 2048)").argParser(count),
  new Option(
    "--token-budget <n>",
    "tokens for the whole search (default: 100000; 500000 in beam search)",
  ).argParser(count),
  new Option("--model-concurrency <n>", "requests at once on each server (default: 4)").argParser(count),
  new Option("--model-timeout <seconds>", "for one request (default: 120)").argParser(seconds),
  new Option("--model-retries <n>", "after a failed request (default: 2)").argParser(upTo(10)),
];

function modelsOf({ model = [], baseUrl, modelKey = [] }: ModelFlags): ModelOptions["models"] {
  const keys = new Map(modelKey.map((pair) => pair.split(/=(?=[^=]*$)/) as [string, string | undefined]));
  const models = model.map((text) => {
    const [name = "", url = baseUrl] = text.split(/@(?=https?:\/\/)/);
    return { name, baseUrl: url, keyVariable: keys.get(name) };
  });
  if ([...keys].some(([name, variable]) => !variable || !models.some((model) => model.name === name)))
    throw new InputError("--model-key takes NAME=VARIABLE, where NAME is given to --model.");
  return models;
}

/** Nothing unless a model is named. */
export function modelOptionsOf(flags: ModelFlags): ModelOptions | undefined {
  const settings = {
    alone: flags.modelsOnly,
    planner: flags.planner,
    prompt: flags.prompt,
    selectExamples: flags.ites === false ? false : undefined,
    examples: flags.promptWords,
    reviews: flags.reviews,
    toolRounds: flags.toolRounds,
    temperature: flags.temperature,
    replyTokens: flags.replyTokens,
    tokenBudget: flags.tokenBudget,
    concurrency: flags.modelConcurrency,
    timeoutSeconds: flags.modelTimeout,
    retries: flags.modelRetries,
  };
  if (flags.model) return { models: modelsOf(flags), ...settings };
  if ([flags.baseUrl, flags.modelKey, ...Object.values(settings)].some((value) => value !== undefined))
    throw new InputError("The options for language models need a model. Name one with --model.");
  return undefined;
}
