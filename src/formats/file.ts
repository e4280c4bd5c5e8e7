import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../input-error.ts";
import { checkLimit } from "../limits.ts";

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
  try {
    if (path !== STANDARD_INPUT) return await buffer(withinLimit(createReadStream(path), path));
    piped ??= buffer(withinLimit(process.stdin, path));
    return await piped;
  } catch (error) {
    throw inPlainWords(error, `Cannot read ${path}`);
  }
}

/** Writes a file that the user named. */
export const saveFile = (path: string, content: string | Uint8Array): Promise<void> =>
  writeFile(path, content).catch((error) => {
    throw inPlainWords(error, `Cannot write ${path}`);
  });

/** Text with every line ending made `\n`. A byte order mark overrides `encoding`. */
export function textOf(bytes: Uint8Array, path: string, encoding = "utf-8"): string {
  const label = normalizeEncoding(encoding);
  if (label === null || !/^(utf|windows|iso-8859|koi8|mac|x-mac|ibm)/u.test(label))
    throw new InputError(`Cannot read the encoding ${encoding}. Try utf-16le, windows-1252 or macintosh.`);
  const text = legacyHookDecode(bytes, label).replace(/\r+\n?|[\u0085\u2028\u2029]/gu, (ending) =>
    ending.endsWith("\n") ? "\n" : "\n".repeat(ending.length),
  );
  const fault = text.includes("\0") ? text.indexOf("\0") : text.indexOf("\ufffd");
  if (fault < 0) return text;
  throw new InputError(
    `${nameOf(path)}, line ${text.slice(0, fault).split("\n").length}: ${text[fault] === "\0" ? "a NUL byte shows that " : ""}this is not ${label.toUpperCase()} text. ` +
      "Save the file as UTF-8, or name its encoding, as in --encoding windows-1252.",
  );
}

/** A user's text file, in UTF-8 or with a byte order mark. */
export const readText = async (path: string, encoding?: string): Promise<string> =>
  textOf(await readBytes(path), path, encoding);
