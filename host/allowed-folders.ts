import { AsyncLocalStorage } from "node:async_hooks";
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError } from "../src/input-error.ts";

const allowed = new AsyncLocalStorage<readonly string[]>();

/** A path with its links followed, as far as it exists. */
const real = (path: string): string =>
  existsSync(path) || dirname(path) === path
    ? realpathSync.native(path)
    : join(real(dirname(path)), basename(path));

function holds(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return !isAbsolute(steps) && steps.split(sep)[0] !== "..";
}

/** The folders as `confinedTo` takes them. */
export const realFolders = (folders: readonly string[]): string[] =>
  folders.map((folder) => {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
      throw new InputError(`${folder} is not a folder.`);
    return real(resolve(folder));
  });

/** Does some work for which no file outside these folders is read, also where one file leads to another. */
export const confinedTo = <T>(folders: readonly string[], work: () => T): T => allowed.run(folders, work);

/** Refuses a path outside the folders to which the work at hand is confined, if it is. */
export function checkAllowed(path: string): void {
  const folders = allowed.getStore();
  if (!folders) return;
  if (folders.length === 0)
    throw new InputError("This server was started with no folder, so it reads and writes no file.");
  const target = real(resolve(path));
  if (!folders.some((folder) => holds(folder, target)))
    throw new InputError(
      `${path} is outside the folders that this server was started with: ${folders.join(", ")}.`,
    );
  const found = statSync(target, { throwIfNoEntry: false });
  // Reading a pipe or a device may never end.
  if (found && !found.isFile() && !found.isDirectory()) throw new InputError(`${path} is not a file.`);
}

/** A checked path, from one that may be relative to the first of the folders. */
export function allowedPath(path: string): string {
  const whole = resolve(allowed.getStore()?.[0] ?? "", path);
  checkAllowed(whole);
  return whole;
}
