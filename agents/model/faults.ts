import { type Server, withoutKey } from "./server.ts";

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
    /** How long the server asked to be left alone. */
    readonly waitMs = 0,
  ) {
    super(message);
  }
}

const TOO_LONG = /context[ _](length|size|window)|too many tokens|(prompt|input) is too long/i;
const NO_SUCH_MODEL =
  /model.{0,120}(not found|not exist)|(invalid|unknown|no such|not a valid) model|model_not_found/i;

function explanationIn(body: string): string {
  try {
    const { error, message, detail } = JSON.parse(body);
    const text = error?.message ?? error ?? message ?? detail ?? "";
    return typeof text === "string" ? text : JSON.stringify(text);
  } catch {
    return body.trimStart().startsWith("<") ? "" : body;
  }
}

/** What an answer other than 2xx means. */
export function faultOf({ status, headers }: Response, body: string, model: string, server: Server) {
  const { url, key, keyVariable } = server;
  // It will reach a terminal, so it keeps no control characters.
  const said = withoutKey(explanationIn(body), server)
    .replace(/[\s\p{C}]+/gu, " ")
    .trim()
    .slice(0, 300);
  const answer = `HTTP ${status}${said && `: ${said}`}`;
  const setup = (message: string) => new ServerFault("setup", message);

  // Servers quote part of a key that they refuse, so their words are left out.
  if (status === 401 || status === 403) {
    if (key) return setup(`${url} refused the key in ${keyVariable} for ${model} (HTTP ${status})`);
    const remedy = keyVariable ? `set ${keyVariable}` : `give --model-key ${model}=VARIABLE`;
    return setup(`${url} wants a key (HTTP ${status}): ${remedy}`);
  }
  if (status === 402 || body.includes("insufficient_quota"))
    return setup(`the key for ${model} has no credit at ${url} (${answer})`);
  if (status < 500 && status !== 429 && NO_SUCH_MODEL.test(`${said} ${body.slice(0, 2000)}`))
    return setup(`${url} has no model ${model} (${answer})`);
  if (status < 400 || status === 404 || status === 405)
    return setup(
      `${url} serves no model ${model} (${answer}). Check the name, and the URL: most end in /v1.`,
    );
  if (status === 413 || (status !== 429 && TOO_LONG.test(body))) return new ServerFault("context", answer);
  if (status < 500 && status !== 429 && status !== 408) return new ServerFault("refused", answer);
  return new ServerFault("passing", answer, Number(headers.get("retry-after")) * 1000 || 0);
}
