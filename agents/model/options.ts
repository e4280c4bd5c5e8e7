import { z } from "zod";
import { InputError } from "../../src/input-error.ts";

const count = z.number().int().positive();

/** Run folders keep it, so it may hold no secret. */
export const ServerUrl = z
  .url({ protocol: /^https?$/, error: "must be a URL such as http://localhost:8080/v1", abort: true })
  .refine((text) => {
    const { username, password, search, hash } = new URL(text);
    return !(username || password || search || hash);
  }, "must hold no password, query or fragment: a key goes in an environment variable");

const Model = z.strictObject({
  name: z.string().min(1, "is empty"),
  /** By default OPENAI_BASE_URL, and failing that OpenAI's own server. */
  baseUrl: ServerUrl.optional(),
  /** The environment variable that holds this server's key. */
  keyVariable: z
    .string()
    .regex(/^[A-Z][A-Z0-9_]*$/, "must be the name of an environment variable, not the key itself")
    .optional(),
});
export type Model = z.output<typeof Model>;

export const ModelSettings = z.strictObject({
  /** Several are an ensemble. The first also plans. */
  models: z.array(Model).min(1),
  /** No symbolic coder takes part, as in the paper. */
  alone: z.boolean().default(false),
  /** Who sets the goals of a review. By default the model. */
  planner: z.enum(["model", "symbolic"]).optional(),
  /** `short` is the table of words alone, for a model that was fine-tuned on it. */
  prompt: z.enum(["full", "short"]).default("full"),
  /** The paper's ITES: unchanged words are shown only if they hold a segment that changes in others. */
  selectExamples: z.boolean().default(true),
  /** The most words in a prompt. By default 150 in a review, and 50 where one law is asked for. */
  examples: count.optional(),
  /** How often the models review the cascade, at most. */
  reviews: count.default(3),
  /** Rounds of tool calls that a coder may make before it answers. */
  toolRounds: z.number().int().nonnegative().default(1),
  /** By default the server's own. */
  temperature: z.number().min(0).max(2).optional(),
  replyTokens: count.default(2048),
  /** By default 100,000 for reviews, and 500,000 where laws are asked for one by one. */
  tokenBudget: count.optional(),
  /** Requests under way at once, on each server. */
  concurrency: count.default(4),
  /** Node's fetch waits no longer than 300 s. */
  timeoutSeconds: z.number().positive().max(300).default(120),
  retries: z.number().int().nonnegative().max(10).default(2),
});
export type ModelSettings = z.output<typeof ModelSettings>;

/** Which models take part, and how. Plain JSON. */
export type ModelOptions = z.input<typeof ModelSettings>;

const NAMES: Readonly<Record<PropertyKey, string>> = {
  name: "a model's name",
  baseUrl: "a model's server",
  keyVariable: "a model's key variable",
};

/** The options with their defaults. No message quotes a value, which could be a secret in the wrong place. */
export function modelSettingsOf(options: ModelOptions): ModelSettings {
  const { data, error } = ModelSettings.safeParse(options);
  if (data) return data;
  const { path, message } = error.issues[0]!;
  const field = path.at(-1) ?? "the model options";
  throw new InputError(`${NAMES[field] ?? `${String(field)}:`} ${message}`);
}
