import type { ChatGeneration } from "@langchain/core/outputs";
import { ChatOpenAICompletions, type OpenAIClient } from "@langchain/openai";
import { AIMessage, HumanMessage } from "langchain";
import { z } from "zod";
import type { Json } from "../../src/json.ts";
import type { Usage } from "../../traces/events.ts";
import { estimatedTokens } from "./budget.ts";
import { faultOf, hiddenStatusOf, ServerFault } from "./faults.ts";
import { type Server, withoutKey } from "./server.ts";

/** Fields that a server added to its message and wants back, such as DeepSeek's `reasoning_content`. */
type Extras = Readonly<Record<string, Json>>;

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  /** As the model wrote them, which may be no JSON. */
  readonly arguments: string;
  readonly extras?: Extras;
}

export type Message =
  | { readonly role: "user"; readonly content: string }
  | {
      readonly role: "assistant";
      readonly content: string;
      readonly toolCalls?: readonly ToolCall[];
      readonly extras?: Extras;
    }
  | { readonly role: "tool"; readonly content: string; readonly id: string };

export interface Reply {
  readonly text: string;
  readonly cutOff: boolean;
  readonly toolCalls: readonly ToolCall[];
  readonly extras?: Extras;
}

export interface Question {
  readonly messages: readonly Message[];
  readonly samples: number;
  readonly seed?: number;
  readonly tools?: readonly { name: string; description: string; parameters: Record<string, unknown> }[];
  readonly temperature?: number;
  readonly replyTokens: number;
  /** Sends that limit under the name that the client would not choose for this model. */
  readonly renamesLimit?: boolean;
}

export interface Completion {
  readonly replies: readonly Reply[];
  readonly usage: Usage;
  /** The model that the server says it used. */
  readonly servedBy?: string;
}

export const TIMED_OUT = "timed out";

const MAX_BODY_BYTES = 4 * 2 ** 20;
/** For a server that ignores the limit on tokens. No token is this long on average. */
const CHARACTERS_PER_TOKEN = 16;
const MAX_TOOL_CALLS = 8;

const RawToolCalls = z
  .array(
    z.looseObject({
      id: z.string().max(200).catch(""),
      function: z.object({ name: z.string(), arguments: z.unknown() }),
    }),
  )
  .catch([]);
const tokens = (estimate: number) => z.number().int().positive().catch(estimate);

export function argumentsOf(call: ToolCall): Record<string, unknown> | undefined {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(call.arguments || "{}"));
  } catch {
    return undefined;
  }
}

/** Keeps tool calls as they were written. The base class warns on the console of any that is malformed. */
class Client extends ChatOpenAICompletions {
  protected override _convertCompletionsMessageToBaseMessage(
    message: OpenAIClient.ChatCompletionMessage,
    response: OpenAIClient.ChatCompletion,
  ) {
    const metadata = { model_name: response.model, raw: message };
    return new AIMessage({ content: message.content ?? "", response_metadata: metadata });
  }
}

/** A message as the protocol has it. LangChain's own classes would drop the extras. */
function wireMessage(message: Message) {
  const { role, content } = message;
  if (message.role === "user") return { role, content };
  if (message.role === "tool") return { role, content, tool_call_id: message.id };
  const calls = message.toolCalls?.map((call) => ({
    ...call.extras,
    id: call.id,
    type: "function",
    // Servers refuse a conversation that holds malformed arguments, even the model's own.
    function: { name: call.name, arguments: argumentsOf(call) ? call.arguments || "{}" : "{}" },
  }));
  return { ...message.extras, role, content, tool_calls: calls };
}

/** The body that the client made, with the conversation and the limit as this server needs them. */
function bodyFor(made: string, { messages, renamesLimit }: Question): string {
  const body = { ...JSON.parse(made), messages: messages.map(wireMessage) };
  const swapped = { max_tokens: body.max_completion_tokens, max_completion_tokens: body.max_tokens };
  return JSON.stringify(renamesLimit ? { ...body, ...swapped } : body);
}

async function bodyOf(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES)
      throw new ServerFault("refused", `the reply is over ${MAX_BODY_BYTES / 2 ** 20} MB`);
    chunks.push(chunk);
  }
  return new Blob(chunks as BlobPart[]).text();
}

/** Sends this server's key and no header of the environment's, follows no redirect, and reads within bounds. */
async function post(address: Parameters<typeof fetch>[0], init: RequestInit, model: string, server: Server) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(address, {
    ...init,
    headers: server.key ? { ...headers, authorization: `Bearer ${server.key}` } : headers,
    redirect: "manual",
  }).catch((error: Error & { cause?: NodeJS.ErrnoException }) => {
    const cause = error.cause?.code ?? error.cause?.message ?? error.message;
    const dropped = cause === "UND_ERR_SOCKET" || cause === "ECONNRESET";
    throw new ServerFault(dropped ? "passing" : "no-server", `cannot reach ${server.url} (${cause})`);
  });
  const body = await bodyOf(response);
  const status = response.ok ? hiddenStatusOf(body) : response.status;
  if (status) throw faultOf({ status, headers: response.headers }, body, model, server);
  if (body.trimStart().startsWith("<"))
    throw new ServerFault(
      "no-server",
      `${server.url} answers with a web page. Most servers' URLs end in /v1.`,
    );
  return new Response(body, { headers });
}

function replyOf({ message, generationInfo }: ChatGeneration, question: Question, server: Server): Reply {
  const limit = question.replyTokens * CHARACTERS_PER_TOKEN;
  const clean = (text: string) => withoutKey(text, server).slice(0, limit);
  const { role, content, tool_calls, ...others } = (message as AIMessage).response_metadata.raw as Extras;
  const calls = RawToolCalls.parse(tool_calls).slice(0, MAX_TOOL_CALLS);
  const extrasOf = (fields: object): { extras?: Extras } => {
    const filled = Object.entries(fields).filter(([, value]) => value !== null);
    return filled.length > 0
      ? { extras: JSON.parse(withoutKey(JSON.stringify(Object.fromEntries(filled)), server)) }
      : {};
  };
  return {
    text: clean(message.text),
    cutOff: generationInfo?.finish_reason === "length" || message.text.length > limit,
    ...(calls.length > 0 && extrasOf(others)),
    toolCalls: calls.map(({ id, type, index, function: { name, arguments: given }, ...fields }, i) => ({
      ...extrasOf(fields),
      id: clean(id) || `call_${i}`,
      name: clean(name),
      arguments: clean(typeof given === "string" ? given : JSON.stringify(given ?? {})),
    })),
  };
}

/** One request, with no retry. Whatever goes wrong is a ServerFault, unless the signal was aborted. */
export async function request(
  model: string,
  server: Server,
  question: Question,
  { timeoutMs, signal }: { timeoutMs: number; signal?: AbortSignal },
): Promise<Completion> {
  // The client wraps what its fetch throws, and sometimes loses it.
  let fault: unknown;
  let sent: AbortSignal | null | undefined;
  const client = new Client({
    model,
    apiKey: "sent by post",
    n: question.samples > 1 ? question.samples : undefined,
    temperature: question.temperature,
    maxTokens: question.replyTokens,
    timeout: timeoutMs,
    maxRetries: 0,
    streaming: false,
    configuration: {
      baseURL: server.url,
      logLevel: "off",
      fetch: (address, init = {}) => {
        sent = init.signal;
        return post(address, { ...init, body: bodyFor(init.body as string, question) }, model, server).catch(
          (error) => {
            fault = error;
            throw error;
          },
        );
      },
    },
  });
  const messages = question.messages.map(({ content }) => new HumanMessage(content));
  const tools = question.tools?.map((tool) => ({ type: "function" as const, function: tool }));
  try {
    const result = await client.generate([messages], { signal, seed: question.seed, tools });
    const generations = (result.generations[0] as ChatGeneration[]).slice(0, question.samples);
    // Each sample repeats the usage of the whole request.
    const { usage_metadata: usage, response_metadata: metadata } = generations[0]!.message as AIMessage;
    const replies = generations.map((generation) => replyOf(generation, question, server));
    const textOf = ({ toolCalls = [] }: { toolCalls?: readonly ToolCall[] }, text: string) =>
      [text, ...toolCalls.map((call) => `${call.name} ${call.arguments}`)].join("\n");
    const asked = question.messages.map((message) => textOf(message as Partial<Reply>, message.content));
    return {
      replies,
      usage: {
        inputTokens: tokens(estimatedTokens([...asked, JSON.stringify(tools ?? "")])).parse(
          usage?.input_tokens,
        ),
        outputTokens: tokens(estimatedTokens(replies.map((reply) => textOf(reply, reply.text)))).parse(
          usage?.output_tokens,
        ),
      },
      servedBy: typeof metadata.model_name === "string" ? withoutKey(metadata.model_name, server) : undefined,
    };
  } catch {
    signal?.throwIfAborted();
    if (sent?.aborted) throw new ServerFault("passing", `${TIMED_OUT} after ${timeoutMs / 1000} s`);
    if (fault instanceof ServerFault) throw fault;
    throw new ServerFault("passing", fault ? "the reply broke off" : "the reply is no chat completion");
  }
}
