import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import type { RunResult } from "../../graphs/result.ts";
import type { RunRecord } from "../run-folder.ts";

export type TaskId = string | number;

/** How a search ended. Where a model or a tool failed, `partial` is what the search found without it. */
export type Ending<Findings = unknown> =
  | { readonly result: RunResult<Findings> }
  | { readonly error: string; readonly partial?: RunResult<Findings> };

/** A search, as plain data for another thread or machine. */
export interface SearchOrder {
  readonly id: TaskId;
  /** A digest of the version, the id and the record. */
  readonly key: string;
  /** A digest of the code of its tools, if it has any. */
  readonly code?: string;
  readonly record: RunRecord;
}

/** Carries out orders in any order, and settles each at most once. Only its signal leaves some unsettled. */
export type Executor = (
  orders: readonly SearchOrder[],
  /** `earlier` marks a result that was there before it was asked for. */
  settle: (order: SearchOrder, ending: Ending, earlier?: boolean) => void,
) => Promise<void>;

export const VERSION: string = createRequire(import.meta.url)("#package").version;

export const hashOf = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);

export const orderOf = (id: TaskId, record: RunRecord, code?: string): SearchOrder => ({
  id,
  key: hashOf([VERSION, id, record]),
  code,
  record,
});

/** Equal only for orders that must give the same result. */
export const fullKeyOf = ({ key, code }: Pick<SearchOrder, "key" | "code">): string =>
  code === undefined ? key : hashOf([key, code]);

/** A search that lacked a model or a tool has failed, whatever else it found. */
export const endingOf = (result: RunResult): Ending =>
  result.failures?.length && result.stopReason !== "interrupted"
    ? { error: result.failures[0]!, partial: result }
    : { result };

export const failure = (error: unknown): Ending => ({
  error: error instanceof Error ? error.message : String(error),
});

export const isInterrupted = (ending: Ending): boolean =>
  "result" in ending && ending.result.stopReason === "interrupted";
