import type { Source } from "../../src/formats/source.ts";
import { sourceAmong } from "../../src/formats/source.ts";
import type { TableOptions } from "../../src/formats/table.ts";
import { projectFrom } from "../../src/problems/project-tasks.ts";
import { explain, read, score, weigh, weighInflections } from "./analysis.ts";
import { download, familyDownload } from "./downloads.ts";
import { repairs } from "./repairs.ts";
import type { Progress } from "./searches.ts";
import { findLaws, reconstruct } from "./searches.ts";

const open = (files: readonly Source[], options: TableOptions = {}) =>
  projectFrom(sourceAmong(files), options);

export const CALLS = {
  open,
  read,
  score,
  weigh,
  weighInflections,
  explain,
  repairs,
  download,
  familyDownload,
};

/** These are also given a signal, and tell of their progress. */
export const SEARCHES = { findLaws, reconstruct };

export type Request = { readonly id: number } & (
  | { readonly name: string; readonly input: unknown[] }
  | { readonly stop: true }
);

export type Reply = { readonly id: number } & (
  | { readonly value: unknown }
  | { readonly error: string }
  | { readonly progress: Progress }
);
