import { z } from "zod";

const count = z.number().int().positive();

/** Run folders keep it, so it may hold no secret. */
const ServerUrl = z
  .url({ protocol: /^https?$/, error: "must be a URL such as http://localhost:8080/v1", abort: true })
  .refine((text) => {
    const { username, password, search, hash } = new URL(text);
    return !(username || password || search || hash);
  }, "must hold no password, query or fragment: a key goes in an environment variable");

const Model = z.object({
  name: z.string().min(1),
  /** By default OPENAI_BASE_URL, and failing that OpenAI's own server. */
  baseUrl: ServerUrl.optional(),
  /** The environment variable that holds this server's key. */
  keyVariable: z
    .string()
    .regex(/^[A-Z][A-Z0-9_]*$/, "must be the name of an environment variable, not the key itself")
    .optional(),
});
export type Model = z.output<typeof Model>;

export const ModelSettings = z.object({
  /** Several are an ensemble. The first also plans. */
  models: z.array(Model).min(1),
  /** No symbolic coder takes part, as in the paper. */
  alone: z.boolean().default(false),
  planner: z.enum(["model", "symbolic"]).default("model"),
  /** `short` is the table of words alone, for a model that was fine-tuned on it. */
  prompt: z.enum(["full", "short"]).default("full"),
  /** The paper's ITES: unchanged words are shown only if they hold a segment that changes in others. */
  selectExamples: z.boolean().default(true),
  /** The most words in a prompt. */
  examples: count.default(50),
  /** Rounds of tool calls that a coder may make before it answers. */
  toolRounds: z.number().int().nonnegative().default(2),
  /** By default the server's own. */
  temperature: z.number().min(0).max(2).optional(),
  replyTokens: count.default(2048),
  tokenBudget: count.default(500_000),
  /** Requests under way at once, on each server. */
  concurrency: count.default(4),
  timeoutSeconds: z.number().positive().max(86_400).default(120),
  retries: z.number().int().nonnegative().max(10).default(2),
});
export type ModelSettings = z.output<typeof ModelSettings>;

/** Which models take part, and how. Plain JSON. */
export type ModelOptions = z.input<typeof ModelSettings>;
