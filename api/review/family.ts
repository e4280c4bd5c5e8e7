import {
  type BatchControls,
  runSearches,
  type Search,
  type SearchOptions,
} from "../../host/batch/searches.ts";
import { BATCH_CONTROLS, CELLS, PAIRS, SEARCH } from "../../host/option-names.ts";
import type { OutputOptions } from "../../host/output-file.ts";
import { runSearch } from "../../host/run.ts";
import {
  daughtersOf,
  openLexicon,
  readWordList,
  type WordListOptions,
  withProfiles,
} from "../../host/word-files.ts";
import { type Daughter, daughterFor } from "../../src/evidence/family.ts";
import { sharedAmong } from "../../src/evidence/shared-changes.ts";
import type { WordList } from "../../src/formats/word-list.ts";
import { InputError } from "../../src/input-error.ts";
import type { Json } from "../../src/json.ts";
import { LIMITS } from "../../src/limits.ts";
import { checkOptions } from "../../src/option-check.ts";
import type { Ancestry } from "../../src/problems/family/ancestry.ts";
import { familyTableIn } from "../../src/problems/family/read.ts";
import type { Family } from "../../src/problems/family/reconstruction.ts";
import { familySpec } from "../../src/problems/family/table.ts";
import { familyReportOf } from "../../src/reports/family-report.ts";
import { parseRuleFile } from "../../src/rules/rule-file.ts";
import type { StopReason } from "../../src/search/settings.ts";
import { familyReportWriter, idsFor } from "./family-files.ts";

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

/** The tree that the daughters' shared changes give, as `reconstruct` finds it when every protoform is known. */
async function treeOf(file: string, ancestor: string, daughters: readonly string[], options: FamilyOptions) {
  if (daughters.length < 3 || daughters.length > LIMITS.daughters || options.signal?.aborted) return {};
  const reading = { ...(await withProfiles(options)), from: ancestor, daughters };
  try {
    const { table } = familyTableIn(await openLexicon(file, reading), reading);
    const sets = table.sets.filter(({ protoform }) => protoform);
    const { tree, nodes } = await runSearch<Ancestry>(familySpec({ ...table, sets }), {
      signal: options.signal,
    });
    return { tree, nodes: nodes.map((node) => ({ ...node, forms: [] })) };
  } catch (error) {
    // Daughters that are too unlike each other for a tree still have their laws.
    if (!(error instanceof InputError)) throw error;
    return {};
  }
}

/** Induces the laws of every daughter in a file, several at once, and finds the laws that they share. */
export async function family(file: string, options: FamilyOptions = {}): Promise<FamilyResult> {
  checkOptions(options, [
    ...CELLS,
    ...PAIRS,
    ...BATCH_CONTROLS,
    "from",
    "affixes",
    "force",
    "daughters",
    "search",
    "report",
  ]);
  checkOptions(options.search ?? {}, SEARCH);
  if (file === "-") throw new InputError("A family is read once for each daughter, so it must be a file.");
  const write = familyReportWriter(options.report, options);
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
      const { rules, strata } = parseRuleFile(ruleFile);
      daughters.push({
        ...daughterFor(name, rules, pairs, reading, strata),
        stopReason,
        notices,
        run,
      });
    }
  }
  const tree = await treeOf(
    file,
    ancestor,
    daughters.map(({ name }) => name),
    options,
  );
  const result = { ancestor, daughters, shared: sharedAmong(daughters), failed, ...tree };
  write?.(familyReportOf(result));
  return result;
}
