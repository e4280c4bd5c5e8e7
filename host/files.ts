import { createReadStream, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { type Source, textOf } from "../src/formats/source.ts";
import { InputError } from "../src/input-error.ts";
import { checkLimit } from "../src/limits.ts";
import { checkAllowed } from "./allowed-folders.ts";

const STANDARD_INPUT = "-";

/** A path as a message names it. */
export const nameOf = (path: string): string => (path === STANDARD_INPUT ? "Standard input" : path);

function inPlainWords(error: unknown, failure: string): unknown {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
  return cause
    ? new InputError(`${failure}: ${cause[0] === "EISDIR" ? "it is a folder" : cause[1]}.`)
    : error;
}

async function* withinLimit(chunks: AsyncIterable<Buffer>, path: string) {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    checkLimit("fileBytes", size, nameOf(path));
    yield chunk;
  }
}

/** Standard input can be read only once, and `family` asks for it once for each daughter. */
let piped: Promise<Buffer> | undefined;

/** A user's file, or standard input for `-`. */
export async function readBytes(path: string): Promise<Buffer> {
  checkAllowed(path);
  try {
    if (path !== STANDARD_INPUT) return await buffer(withinLimit(createReadStream(path), path));
    piped ??= buffer(withinLimit(process.stdin, path));
    return await piped;
  } catch (error) {
    throw inPlainWords(error, `Cannot read ${path}`);
  }
}

export const openSource = async (path: string): Promise<Source> => ({
  name: nameOf(path),
  bytes: await readBytes(path),
  async sibling(relative) {
    const other = join(dirname(path), relative);
    return existsSync(other) ? openSource(other) : undefined;
  },
});

/** A user's text file, in UTF-8 or with a byte order mark. */
export const readText = async (path: string, encoding?: string): Promise<string> =>
  textOf(await openSource(path), encoding);
