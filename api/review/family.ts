import {
  type BatchControls,
  runSearches,
  type Search,
  type SearchOptions,
} from "../../host/batch/searches.ts";
import { BATCH_CONTROLS, CELLS, PAIRS, SEARCH } from "../../host/option-names.ts";
import { type OutputOptions, outputFile } from "../../host/output-file.ts";
import { daughtersOf, readWordList, type WordListOptions } from "../../host/word-files.ts";
import { type Daughter, daughterFor, type Family } from "../../src/evidence/family.ts";
import { sharedAmong } from "../../src/evidence/shared-changes.ts";
import type { WordList } from "../../src/formats/word-list.ts";
import { InputError } from "../../src/input-error.ts";
import type { Json } from "../../src/json.ts";
import { checkOptions } from "../../src/option-check.ts";
import { familyReportOf } from "../../src/reports/family-report.ts";
import { parseRuleFile } from "../../src/rules/rule-file.ts";
import type { StopReason } from "../../src/search/settings.ts";
import { formatOf, TYPESETTERS } from "./report-file.ts";

export interface FamilyOptions extends Omit<WordListOptions, "to">, BatchControls, OutputOptions {
  /** By default every language of the file but the ancestor. */
  readonly daughters?: readonly string[];
  /** The options of each daughter's search. */
  readonly search?: SearchOptions;
  /** An .html, .md or .tex file to write. */
  readonly report?: string;
}

export interface FamilyResult extends Family {
  readonly daughters: readonly (Daughter & {
    readonly stopReason: StopReason;
    readonly notices: readonly string[];
    readonly run?: string;
  })[];
}

/** Names for the run folders that are easy to type: `hawaiian`, `reo-maori`. */
function idsFor(names: readonly string[]): string[] {
  const slugs = names.map((name) =>
    (
      name
        .normalize("NFD")
        .toLowerCase()
        .replace(/\p{M}/gu, "")
        .match(/[a-z0-9]+/g) ?? []
    ).join("-"),
  );
  const isOwn = (slug: string) => slug !== "" && slugs.indexOf(slug) === slugs.lastIndexOf(slug);
  return slugs.map((slug, at) => (isOwn(slug) ? slug : `${at + 1}_${slug}`));
}

function reportWriter(path: string, options: OutputOptions) {
  const format = formatOf(path);
  if (!(format in TYPESETTERS)) throw new InputError(`A family's report is .html, .md or .tex, not ${path}.`);
  const write = outputFile(path, "family report", options);
  return (found: Family) => write(TYPESETTERS[format as keyof typeof TYPESETTERS](familyReportOf(found)));
}

/** Induces the laws of every daughter in a file, several at once, and finds the laws that they share. */
export async function family(file: string, options: FamilyOptions = {}): Promise<FamilyResult> {
  checkOptions(options, [
    ...CELLS,
    ...PAIRS,
    ...BATCH_CONTROLS,
    "from",
    "force",
    "daughters",
    "search",
    "report",
  ]);
  checkOptions(options.search ?? {}, SEARCH);
  if (file === "-") throw new InputError("A family is read once for each daughter, so it must be a file.");
  const write = options.report === undefined ? undefined : reportWriter(options.report, options);
  const { ancestor, daughters: all } = await daughtersOf(file, options);
  const names = [...new Set(options.daughters ?? all)];
  if (names.length === 0) throw new InputError(`${file} has no language beside ${ancestor}.`);

  const ids = idsFor(names);
  const lists = new Map<string, WordList>();
  const searches: Search[] = [];
  for (const [at, id] of ids.entries())
    try {
      const { notices, ...data } = await readWordList(file, { ...options, from: ancestor, to: names[at] });
      lists.set(id, { ...data, notices });
      searches.push({
        id,
        spec: { kind: "reflexes", data: data as unknown as Json },
        options: { ...options.search, notices },
      });
    } catch (error) {
      // One daughter without cognates should not stop the rest, unless it was asked for by name.
      if (!(error instanceof InputError) || options.daughters || (lists.size === 0 && at === ids.length - 1))
        throw error;
      searches.push({ id, error: error.message });
    }

  const daughters: FamilyResult["daughters"][number][] = [];
  const failed: FamilyResult["failed"][number][] = [];
  for await (const outcome of runSearches(searches, options)) {
    const name = names[ids.indexOf(String(outcome.id))]!;
    if ("error" in outcome) failed.push({ name, error: outcome.error });
    const result = "result" in outcome ? outcome.result : outcome.partial;
    if (result) {
      const { pairs, reading, notices } = lists.get(String(outcome.id))!;
      const { ruleFile, stopReason, run } = result;
      daughters.push({
        ...daughterFor(name, parseRuleFile(ruleFile).rules, pairs, reading),
        stopReason,
        notices,
        run,
      });
    }
  }
  const result = { ancestor, daughters, shared: sharedAmong(daughters), failed };
  write?.(result);
  return result;
}
