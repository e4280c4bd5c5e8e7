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

/** OPENAI_API_KEY goes to one server only: the one that all models share, or else OpenAI's. */
export function serverOf(model: Model, { models, concurrency }: ModelSettings): Server {
  const url = urlOf(model);
  const sharing = models.filter((other) => !other.keyVariable).map(urlOf);
  const trusted = url === OPENAI || sharing.every((other) => other === url);
  const keyVariable = model.keyVariable ?? (trusted ? DEFAULT_KEY : undefined);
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
