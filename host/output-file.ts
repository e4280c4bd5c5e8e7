import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../src/input-error.ts";
import { digestOf, recall, remember } from "./user-state.ts";

type Content = string | Uint8Array;

export interface OutputOptions {
  /** Replace a file that is not this command's own earlier output, unchanged since. */
  readonly force?: boolean;
}

export const isDiskFull = (error: unknown) =>
  /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR)/.test(String((error as NodeJS.ErrnoException)?.code));

/**
 * A reader, a crash or a full disk finds the old file or the new one, never part of either. A symbolic link is
 * replaced, and not followed. Writing by hand, unlike the package write-file-atomic, notices a short write.
 */
export function writeWhole(path: string, content: Content): void {
  const earlier = fs.lstatSync(path, { throwIfNoEntry: false });
  const mode = earlier?.isFile() ? earlier.mode : undefined;
  const draft = join(dirname(path), `.${randomUUID()}.new`);
  try {
    fs.writeFileSync(draft, content, { flush: true, mode });
    if (mode !== undefined) fs.chmodSync(draft, mode);
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/**
 * A path in a run or batch folder that is to be written in place, or written into. The folder may come from someone
 * else, so no symbolic link in it may lead a write elsewhere.
 */
export const writablePath = (folder: string, ...names: string[]): string =>
  names.reduce((parent, name) => {
    const path = join(parent, name);
    if (fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
      throw new InputError(
        `${path} is a symbolic link, and Verner never writes through one that stands in its folders. Remove it, or put a copy in its place.`,
      );
    return path;
  }, folder);

function inPlainWords<T>(path: string, act: () => T): T {
  try {
    return act();
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
    if (!cause) throw error;
    throw new (isDiskFull(error) ? Error : InputError)(`Cannot write ${path}: ${cause[1]}.`);
  }
}

/**
 * Checks a path that the user named for an output, before any work is done, and gives the function that
 * writes it. `kind` names the output, such as "report": only an unchanged file of that kind is replaced.
 */
export function outputFile(path: string, kind: string, { force }: OutputOptions = {}) {
  const isOwn = () => recall("outputs", fs.realpathSync(path)) === digestOf(kind, fs.readFileSync(path));
  const check = () => {
    const found = fs.statSync(path, { throwIfNoEntry: false });
    if (found?.isDirectory() || basename(path) === "" || path.endsWith("/"))
      throw new InputError(`Cannot write "${path}": it must name a file, not a folder.`);
    if (!found || found.isFile())
      fs.accessSync(dirname(found ? fs.realpathSync(path) : path), fs.constants.W_OK);
    if (found) fs.accessSync(path, fs.constants.W_OK);
    if (found?.isFile() && found.size > 0 && !force && !isOwn())
      throw new InputError(
        `${path} exists, and is not a ${kind} as Verner wrote it. Name another file, or replace it with --force.`,
      );
    return found;
  };
  inPlainWords(path, check);
  return (content: Content): void =>
    inPlainWords(path, () => {
      // A pipe or a device, such as /dev/stdout, holds nothing to lose and must not be replaced.
      const found = check();
      if (found?.isFile() === false) return fs.writeFileSync(path, content);
      writeWhole(found ? fs.realpathSync(path) : path, content);
      remember("outputs", fs.realpathSync(path), digestOf(kind, content));
    });
}
