import { z } from "zod";
import { type Server, withoutKeyParts } from "./server.ts";

/**
 * - `setup`: a wrong key, model name or URL, which no retry mends.
 * - `no-server`: nothing there speaks the protocol. At the start that is a wrong URL, and later an outage.
 * - `passing`: worth another try.
 * - `context`: the prompt is too long for the model.
 * - `refused`: the server will not take this request.
 * - `budget`: the request was never made, for want of tokens.
 */
export type FaultKind = "setup" | "no-server" | "passing" | "context" | "refused" | "budget";

export class ServerFault extends Error {
  constructor(
    readonly kind: FaultKind,
    message: string,
    /** What the server answered, if it did, and how long it asked to be left alone. */
    readonly answer?: {
      readonly status: number;
      readonly said: string;
      readonly param?: string;
      readonly waitMs: number;
    },
  ) {
    super(message);
  }
}

const TOO_LONG = /context[ _](length|size|window)|too many tokens|(prompt|input) is too long/i;
const NO_SUCH_MODEL =
  /model.{0,120}(not found|not exist)|(invalid|unknown|no such|not a valid) model|model_not_found/i;

const BAD_KEY = /api[ _]key[ _](is )?(not valid|invalid|expired)|(invalid|incorrect) (x-)?api[ _-]key/i;
const NO_CREDIT = /insufficient[_ ](quota|credit|balance|funds)|credit balance/i;
/** The model wrote a tool call that its server could not read. Ollama answers so with 500, and Groq with 400. */
const BAD_GENERATION = /error parsing tool call|tool_use_failed/i;

const Complaint = z.looseObject({
  message: z.unknown().optional(),
  // LiteLLM writes Python's word for no value.
  param: z
    .string()
    .regex(/^(?!None$)./)
    .optional()
    .catch(undefined),
  code: z.unknown().optional(),
});

/** The error in a body, which Gemini wraps in an array and OpenRouter may put in a choice. */
function errorIn(body: string): unknown {
  const json = [JSON.parse(body)].flat()[0];
  return json?.error ?? json?.choices?.[0]?.error;
}

function explanationIn(body: string): { said: string; param?: string } {
  try {
    const error = errorIn(body) ?? JSON.parse(body);
    const { message = error, detail, param } = Complaint.safeParse(error).data ?? {};
    const text = detail ?? message;
    return { said: typeof text === "string" ? text : JSON.stringify(text).replace(/^\{\}$/, ""), param };
  } catch {
    return { said: body.trimStart().startsWith("<") ? "" : body };
  }
}

/** The status of an upstream error that came inside a 200, if the body holds one. */
export function hiddenStatusOf(body: string): number | undefined {
  try {
    const error = errorIn(body);
    if (!error) return undefined;
    const code = Number(Complaint.safeParse(error).data?.code);
    return code >= 400 && code < 600 ? code : 502;
  } catch {
    return undefined;
  }
}

/** For a server that will not serve this user at all. `answer` is its status and its words. */
export function keyRefusal(model: string, { url, key, keyVariable }: Server, answer: string): string {
  if (key) return `${url} refused the key in ${keyVariable} for ${model} (${answer})`;
  const remedy = keyVariable
    ? `Set ${keyVariable}.`
    : `Give --model-key ${model}=VARIABLE. OPENAI_API_KEY goes only to OpenAI, or to the server in OPENAI_BASE_URL.`;
  return `${url} wants a key (${answer}). ${remedy}`;
}

/** What an answer that is no completion means. */
export function faultOf(
  { status, headers }: Pick<Response, "status" | "headers">,
  body: string,
  model: string,
  server: Server,
) {
  const { url } = server;
  const explanation = explanationIn(body);
  // It will reach a terminal, so it keeps no control characters.
  const said = withoutKeyParts(explanation.said, server)
    .replace(/[\s\p{C}]+/gu, " ")
    .trim()
    .slice(0, 300);
  const answer = `HTTP ${status}${said && `: ${said}`}`;
  const waitMs = Number(headers.get("retry-after")) * 1000 || 0;
  const fault = (kind: FaultKind, message = answer) =>
    new ServerFault(kind, message, { status, said, param: explanation.param, waitMs });
  if (status === 402 || NO_CREDIT.test(body))
    return fault("setup", `the key for ${model} has no credit at ${url} (${answer})`);
  if (status === 401 || (status === 400 && BAD_KEY.test(body)) || (status === 403 && /\bkey\b/i.test(said)))
    return fault("setup", keyRefusal(model, server, answer));
  // OpenRouter answers so where a moderator flags one prompt.
  if (status === 403) return fault("refused");
  // It says nothing of the request's parameters, so the fault has no `answer` in which to look for one.
  if (BAD_GENERATION.test(body)) return new ServerFault("passing", answer);
  if (status < 500 && status !== 429 && NO_SUCH_MODEL.test(`${said} ${body.slice(0, 2000)}`))
    return fault("setup", `${url} has no model ${model} (${answer})`);
  if (status < 400 || status === 404 || status === 405)
    return fault(
      "setup",
      `${url} serves no model ${model} (${answer}). Check the name, and the URL: most end in /v1.`,
    );
  if (status === 413 || (status !== 429 && TOO_LONG.test(body))) return fault("context");
  return fault(status < 500 && status !== 429 && status !== 408 ? "refused" : "passing");
}
