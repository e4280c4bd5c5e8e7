import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Seen {
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: {
    model: string;
    messages: { role: string; content: string }[];
    n?: number;
    seed?: number;
    tools?: { function: { name: string } }[];
  };
  readonly prompt: string;
  readonly last: string;
  readonly role: "greeting" | "planner" | "coder";
}

/** A reply's text, given `n` times, or whatever a function does with the response. */
export type Move = string | ((response: ServerResponse, seen: Seen) => void);

const USAGE = { prompt_tokens: 100, completion_tokens: 10 };

export const status =
  (code: number, body: unknown = {}, headers = {}): Move =>
  (response) =>
    response.writeHead(code, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));

export const refusal = (code: number, message: string) => status(code, { error: { message } });

export const choices = (messages: object[], finish_reason = "stop") =>
  status(200, {
    choices: messages.map((message, index) => ({
      index,
      finish_reason,
      message: { role: "assistant", ...message },
    })),
    usage: USAGE,
  });

export const toolCall = (name: string, text: string) =>
  choices([
    { content: null, tool_calls: [{ id: "c1", type: "function", function: { name, arguments: text } }] },
  ]);

export type Script = Partial<Record<Seen["role"], (seen: Seen, count: number) => Move | Promise<Move>>>;

/** An OpenAI-compatible server on the loopback interface, for the length of one test. */
export async function scriptedServer(script: Script) {
  const requests: Seen[] = [];
  const of = (role: Seen["role"]) => requests.filter((seen) => seen.role === role);
  const server = createServer(async (request, response) => {
    // A request to any other path is recorded too, so that a test can see it.
    const chat = request.url!.endsWith("/chat/completions");
    const body: Seen["body"] = chat ? JSON.parse(await text(request)) : { messages: [{ content: "" }] };
    const [prompt, last] = [body.messages[0]!.content, body.messages.at(-1)!.content];
    const role = prompt === "Say OK." ? "greeting" : prompt.includes('"agenda"') ? "planner" : "coder";
    const seen: Seen = { path: request.url!, headers: request.headers, body, prompt, last, role };
    requests.push(seen);
    const move = (await script[role]?.(seen, of(role).length)) ?? '{"agenda": []}';
    const answer = typeof move === "string" ? choices(Array(body.n ?? 1).fill({ content: move })) : move;
    (answer as Exclude<Move, string>)(response, seen);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  onTestFinished(close);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests, of, close };
}
