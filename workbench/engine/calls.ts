import type { Source } from "../../src/formats/source.ts";
import { sourceAmong } from "../../src/formats/source.ts";
import type { TableOptions } from "../../src/formats/table.ts";
import { projectFrom } from "../../src/problems/project-opening.ts";
import { ancestorsOfTyped, ancestorsOfWord } from "./ancestors.ts";
import { dictionaryText, findReflexes } from "./dictionary.ts";
import { download, newick } from "./downloads.ts";
import { explain, score, weigh } from "./evidence.ts";
import { family } from "./family.ts";
import { familyReport, reconstruct } from "./family-search.ts";
import { stems } from "./inflections.ts";
import { inPageTerms } from "./page-terms.ts";
import { repairs, rivals } from "./repairs.ts";
import type { Progress } from "./searches.ts";
import { findLaws } from "./searches.ts";
import { languages, read } from "./tables.ts";

async function open(files: readonly Source[], options: TableOptions = {}) {
  const { project, notices } = await projectFrom(sourceAmong(files), options);
  return { project, notices: notices.map(inPageTerms) };
}

export const CALLS = {
  open,
  read,
  languages,
  score,
  weigh,
  explain,
  repairs,
  rivals,
  ancestorsOfWord,
  ancestorsOfTyped,
  dictionaryText,
  stems,
  family,
  download,
  newick,
};

/** These are also given a signal, and tell of their progress. */
export const SEARCHES = { findLaws, reconstruct, familyReport, findReflexes };

export type Request = { readonly id: number } & (
  | { readonly name: string; readonly input: unknown[] }
  | { readonly stop: true }
);

export type Reply = { readonly id: number } & (
  | { readonly value: unknown }
  | { readonly error: string }
  | { readonly progress: Progress }
);
