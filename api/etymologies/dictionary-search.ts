import { extname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { TABLE } from "../../host/option-names.ts";
import { type OutputOptions, outputFile } from "../../host/output-file.ts";
import type { Stepwise } from "../../src/etymologies/reflex-finder.ts";
import type { TableOptions } from "../../src/formats/table.ts";
import { InputError } from "../../src/input-error.ts";
import { delimited } from "../../src/reports/formats/delimited.ts";

export interface DictionarySearchOptions extends TableOptions, OutputOptions {
  /** The path of an orthography profile for the dictionary, where it is not the ancestor's. */
  readonly profile?: string;
  /** The least confidence of a match, from 0.01 to 0.99. Default 0.5. */
  readonly confidence?: number;
  /** A .tsv or .csv file for the words that were known, followed by the new ones. */
  readonly table?: string;
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

export const DICTIONARY_SEARCH = [
  ...TABLE,
  "profile",
  "confidence",
  "table",
  "force",
  "signal",
  "onProgress",
] as const;

export function leastConfidence({ confidence = 0.5 }: DictionarySearchOptions): number {
  if (typeof confidence === "number" && confidence >= 0.01 && confidence <= 0.99) return confidence;
  throw new InputError("The option confidence must be a number from 0.01 to 0.99.");
}

const DELIMITERS: Record<string, string> = { ".tsv": "\t", ".csv": "," };

/** Checks the table's path before any work is done, and gives the function that writes it. */
export function tableWriter(options: DictionarySearchOptions) {
  const { table } = options;
  if (table === undefined) return undefined;
  const delimiter = DELIMITERS[extname(table).toLowerCase()];
  if (!delimiter) throw new InputError(`The table of matches is .tsv or .csv, not ${table}.`);
  const write = outputFile(table, "table of matches", options);
  return (rows: string[][]) => write(delimited(rows, delimiter));
}

/** Runs a search of at most `total` steps, and lets a signal be heard between them. */
export async function completed<Result>(
  search: Stepwise<Result>,
  total: number,
  { signal, onProgress }: DictionarySearchOptions,
): Promise<Result> {
  for (let done = 0; ; done++) {
    onProgress?.(done, total);
    await setImmediate(undefined, { signal });
    const step = search.next();
    if (!step.done) continue;
    if (done < total) onProgress?.(total, total);
    return step.value;
  }
}
