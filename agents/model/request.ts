import type { ChatGeneration } from "@langchain/core/outputs";
import { ChatOpenAICompletions, type OpenAIClient } from "@langchain/openai";
import { AIMessage, countTokensApproximately, HumanMessage, ToolMessage } from "langchain";
import { z } from "zod";
import type { Usage } from "../../traces/events.ts";
import { faultOf, ServerFault } from "./faults.ts";
import { type Server, withoutKey } from "./server.ts";

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  /** As the model wrote them, which may be no JSON. */
  readonly arguments: string;
}

export type Message =
  | { readonly role: "user"; readonly content: string }
  | { readonly role: "assistant"; readonly content: string; readonly toolCalls?: readonly ToolCall[] }
  | { readonly role: "tool"; readonly content: string; readonly id: string };

export interface Reply {
  readonly text: string;
  readonly cutOff: boolean;
  readonly toolCalls: readonly ToolCall[];
}

export interface Question {
  readonly messages: readonly Message[];
  readonly samples: number;
  readonly seed?: number;
  readonly tools?: readonly { name: string; description: string; parameters: Record<string, unknown> }[];
  readonly temperature?: number;
  readonly replyTokens: number;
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
    z.object({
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
    const metadata = { model_name: response.model, rawToolCalls: message.tool_calls };
    return new AIMessage({ content: message.content ?? "", response_metadata: metadata });
  }
}

function chatMessage(message: Message) {
  const { content } = message;
  if (message.role === "user") return new HumanMessage(content);
  if (message.role === "tool") return new ToolMessage({ content, tool_call_id: message.id });
  // Servers refuse a conversation that holds malformed arguments, even the model's own.
  const calls = message.toolCalls?.map((call) => ({
    id: call.id,
    name: call.name,
    args: argumentsOf(call) ?? {},
  }));
  return new AIMessage({ content, tool_calls: calls });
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
  return Buffer.concat(chunks).toString();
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
  if (!response.ok) throw faultOf(response, body, model, server);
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
  const calls = RawToolCalls.parse((message as AIMessage).response_metadata.rawToolCalls).slice(
    0,
    MAX_TOOL_CALLS,
  );
  return {
    text: clean(message.text),
    cutOff: generationInfo?.finish_reason === "length" || message.text.length > limit,
    toolCalls: calls.map(({ id, function: { name, arguments: given } }, i) => ({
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
        return post(address, init, model, server).catch((error) => {
          fault = error;
          throw error;
        });
      },
    },
  });
  const messages = question.messages.map(chatMessage);
  const tools = question.tools?.map((tool) => ({ type: "function" as const, function: tool }));
  try {
    const result = await client.generate([messages], { signal, seed: question.seed, tools });
    const generations = (result.generations[0] as ChatGeneration[]).slice(0, question.samples);
    // Each sample repeats the usage of the whole request.
    const { usage_metadata: usage, response_metadata: metadata } = generations[0]!.message as AIMessage;
    const answers = generations.map(({ message }) => message);
    return {
      replies: generations.map((generation) => replyOf(generation, question, server)),
      usage: {
        inputTokens: tokens(countTokensApproximately(messages)).parse(usage?.input_tokens),
        outputTokens: tokens(countTokensApproximately(answers)).parse(usage?.output_tokens),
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
