import { stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../src/input-error.ts";
import { RUN_FILES } from "../run-folder.ts";

/** A trace is read whole, and the page holds it as one string, which browsers cap at twice this. */
const MAX_MEGABYTES = 256;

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
  const megabytes = Math.ceil(file.size / 1e6);
  if (megabytes > MAX_MEGABYTES)
    throw new InputError(`${path} has ${megabytes} MB, and the limit for a trace is ${MAX_MEGABYTES} MB.`);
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
