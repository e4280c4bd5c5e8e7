import { stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../src/input-error.ts";
import { checkLimit } from "../../src/limits.ts";
import { RUN_FILES } from "../run-folder.ts";

const statOf = (path: string) => stat(path).catch(() => undefined);

/** The path of a run's trace, once it is known to exist and to be within the limit. */
export async function traceFile(run: string): Promise<string> {
  const isFolder = (await statOf(run))?.isDirectory();
  const path = isFolder ? join(run, RUN_FILES.trace) : run;
  const file = await statOf(path);
  if (!file?.isFile())
    throw new InputError(
      isFolder ? `${run} is not a run folder: it has no ${RUN_FILES.trace}.` : `There is no run at ${run}.`,
    );
  checkLimit("traceBytes", file.size, path);
  return path;
}

/** Puts the file's name before the faults that `read` finds in it. */
export function namingFile<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`Cannot read ${path}: ${error.message}`) : error;
  }
}
