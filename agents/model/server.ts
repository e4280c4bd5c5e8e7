import pLimit, { type LimitFunction } from "p-limit";
import { InputError } from "../../src/input-error.ts";
import { type Model, type ModelSettings, ServerUrl } from "./options.ts";

const OPENAI = "https://api.openai.com/v1";
const DEFAULT_KEY = "OPENAI_API_KEY";
/** Local servers take any word for a key, and hiding "none" or "x" would garble their replies. */
const SHORTEST_SECRET = 8;

/** Shared by all the searches of a thread, since it is the server that they must not crowd. */
const queues = new Map<string, LimitFunction>();

export interface Server {
  readonly url: string;
  readonly key?: string;
  /** Where the key comes from, if this server may have one. */
  readonly keyVariable?: string;
  readonly queue: LimitFunction;
}

function urlOf({ baseUrl }: Model): string {
  const { data, error } = ServerUrl.safeParse(baseUrl ?? (process.env.OPENAI_BASE_URL || OPENAI));
  if (error) throw new InputError(`OPENAI_BASE_URL ${error.issues[0]!.message}`);
  return data.replace(/\/+$/, "");
}

/** OPENAI_API_KEY goes to OpenAI, or to the server in OPENAI_BASE_URL. Any other gets only a key that was named for it. */
export function serverOf(model: Model, { concurrency }: ModelSettings): Server {
  const url = urlOf(model);
  const isDefault = url === OPENAI || url === process.env.OPENAI_BASE_URL?.trim().replace(/\/+$/, "");
  const keyVariable = model.keyVariable ?? (isDefault ? DEFAULT_KEY : undefined);
  const key = (keyVariable && process.env[keyVariable]?.trim()) || undefined;
  const id = `${concurrency} ${url}`;
  if (!queues.has(id)) queues.set(id, pLimit(concurrency));
  return { url, key, keyVariable, queue: queues.get(id)! };
}

/** Refuses, with no request, a key that cannot be right. */
export function checkKey(model: Model, { url, key, keyVariable }: Server): void {
  if (!key && (model.keyVariable || url === OPENAI))
    throw new InputError(
      `${keyVariable} is not set, and ${url} needs a key for ${model.name}. For another server, give --base-url.`,
    );
  if (key && !/^[ -~]+$/.test(key)) throw new InputError(`${keyVariable} holds characters that no key has`);
}

/** For any text that came from the server, which may echo what it was sent. */
export const withoutKey = (text: string, { key }: Server): string =>
  key && key.length >= SHORTEST_SECRET ? text.replaceAll(key, "[key]") : text;

/** Servers quote the first or last characters of a key that they refuse. */
export function withoutKeyParts(text: string, server: Server): string {
  const { key = "" } = server;
  if (key.length < SHORTEST_SECRET) return text;
  const quotes = (word: string) => word.includes(key.slice(0, 5)) || word.includes(key.slice(-4));
  return withoutKey(text, server).replace(/[\w*.…-]*[\w*]/g, (word) => (quotes(word) ? "[key]" : word));
}
