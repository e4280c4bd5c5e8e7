import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { RunResult } from "../graphs/result.ts";
import type { SearchOptions } from "../host/batch/searches.ts";
import { runSearches } from "../host/batch/searches.ts";
import { SEARCH, SPELLING, TABLE } from "../host/option-names.ts";
import type { OutputOptions } from "../host/output-file.ts";
import { writablePath, writeWhole } from "../host/output-file.ts";
import { saveUnlessEdited } from "../host/own-files.ts";
import { DAUGHTERS_OF_RUN } from "../host/rule-files.ts";
import { executeRun } from "../host/run.ts";
import type { RunRecord } from "../host/run-folder.ts";
import { RUN_FILES } from "../host/run-folder.ts";
import type { RunOptions } from "../host/run-options.ts";
import { recordOf } from "../host/run-record.ts";
import { permitFor, permitted, rememberReport } from "../host/trust.ts";
import { checkOptions } from "../src/option-check.ts";
import type { Ancestry } from "../src/problems/family/ancestry.ts";
import { Branches, branchEffort } from "../src/problems/family/branches.ts";
import type { Reconstruction } from "../src/problems/family/reconstruction.ts";
import { reconstructionOf } from "../src/problems/family/reconstruction.ts";
import type { FamilyTable } from "../src/problems/family/table.ts";
import { familySpec } from "../src/problems/family/table.ts";
import { reflexesSpec } from "../src/problems/reflexes/task.ts";
import { asCldf } from "../src/reports/formats/cldf.ts";
import { asLingPy } from "../src/reports/formats/lingpy.ts";
import { asNexus } from "../src/reports/formats/nexus.ts";
import { reconstructionReportOf } from "../src/reports/reconstruction-report.ts";
import { parseRuleFile } from "../src/rules/rule-file.ts";
import { type FamilyFileOptions, readFamilyFile } from "./family-file.ts";
import { familyReportWriter, idsFor } from "./review/family-files.ts";
export interface BranchOptions extends OutputOptions {
  /** The URL of a Postgres database, whose workers search the branches. */
  readonly queue?: string;
  /** Told how many branches have their laws. */
  readonly onBranch?: (done: number, branches: number) => void;
  /** An .html, .md or .tex file to write. */
  readonly report?: string;
}

export interface ReconstructOptions
  extends FamilyFileOptions,
    SearchOptions,
    BranchOptions,
    Pick<RunOptions, "out" | "signal" | "onEvent" | "jobs"> {}

export type Reconstructed = RunResult<Reconstruction>;

const CLDF = "cldf";

/** Writes a file of the run folder, unless the user has edited the one that is there. Gives the notice of that. */
const save = (folder: string, name: string, text: string): string[] =>
  saveUnlessEdited(folder, name, text) ? [] : [`${join(folder, name)} was edited, and is left as it is.`];

/** Gives each daughter a run folder with its whole cascade, on which `check` and the other commands work. */
async function saveDaughters(
  folder: string,
  names: readonly string[],
  branches: Branches,
): Promise<string[]> {
  const notices: string[] = [];
  for (const [language, id] of idsFor(names).entries()) {
    const out = writablePath(folder, DAUGHTERS_OF_RUN, id);
    const record = recordOf(reflexesSpec(branches.daughter(language).data), { steps: 0 });
    const result = await executeRun(record, { out, replacing: true });
    notices.push(...result.notices.filter((notice) => notice.startsWith(out)));
  }
  return notices;
}

/** The second part of a reconstruction: a search for each branch, a level of the tree at a time. */
export async function withBranchLaws(
  found: RunResult<Ancestry>,
  record: RunRecord,
  options: BranchOptions & Pick<RunOptions, "signal" | "jobs" | "tools" | "models">,
): Promise<Reconstructed> {
  const { queue, jobs, signal, onBranch } = options;
  const { run, nodes, languages } = found;
  const began = performance.now();
  const table = record.task.data as unknown as FamilyTable;
  const branches = new Branches(table, nodes);
  const each = {
    ...record.settings,
    ...branchEffort(record.settings),
    ...permitted({ ...record, replay: undefined }, permitFor(record, options)),
  };
  const ids = idsFor(nodes.map(({ name }) => name));
  const failed: { name: string; error: string }[] = [];
  const authors = nodes.map((): readonly string[] => []);
  let done = 0;
  for (const [depth, level] of branches.levels.entries()) {
    if (signal?.aborted) break;
    onBranch?.(done, nodes.length - 1);
    const tasks = level.flatMap((node) => branches.taskOf(node) ?? []);
    const searches = tasks.map(({ node, data }) => ({
      id: ids[node]!,
      spec: reflexesSpec(data),
      options: each,
    }));
    const out =
      run === undefined
        ? undefined
        : (digest: string) => writablePath(run, "branches", `${depth + 1}-${digest.slice(0, 8)}`);
    for await (const outcome of runSearches(searches, { out, queue, jobs, signal })) {
      const node = ids.indexOf(String(outcome.id));
      if ("error" in outcome) failed.push({ name: nodes[node]!.name, error: outcome.error });
      const result = "result" in outcome ? outcome.result : outcome.partial;
      if (result)
        [branches.laws[node], authors[node]] = [parseRuleFile(result.ruleFile).rules, result.authors];
      onBranch?.(++done, nodes.length - 1);
    }
  }
  const notices = [...found.notices];
  const whole = reconstructionOf(found, branches, failed);
  if (run !== undefined) {
    mkdirSync(writablePath(run, CLDF), { recursive: true });
    notices.push(
      ...Object.entries(asCldf(found, table)).flatMap(([name, text]) => save(run, join(CLDF, name), text)),
      ...save(run, "innovations.nex", asNexus(whole)),
      ...save(run, "tree.nwk", `${found.tree}\n`),
      ...save(run, "wordlist.tsv", asLingPy(found, table, true)),
    );
    if (table.judged) notices.push(...save(run, "cognates.tsv", asLingPy(found, table, false)));
    if (!signal?.aborted) notices.push(...(await saveDaughters(run, languages, branches)));
  }
  const result = {
    ...found,
    ...whole,
    authors: authors.flat(),
    notices,
    stopReason: signal?.aborted ? "interrupted" : found.stopReason,
    seconds: found.seconds + Math.round(performance.now() - began) / 1000,
  } as Reconstructed;
  if (run !== undefined) writeWhole(join(run, RUN_FILES.result), `${JSON.stringify(result)}\n`);
  return result;
}

/** Finds the protoforms, the tree and the laws of each branch, for a table of related languages. */
export async function reconstruct(path: string, options: ReconstructOptions = {}): Promise<Reconstructed> {
  checkOptions(options, [
    ...([...TABLE, ...SPELLING, "profile", "from", "daughters", "byMeaning", "tree"] as const),
    ...(["pins", "start", "keep"] as const),
    ...(["affixes", "declaredAffixes"] as const),
    ...([...SEARCH, "out", "signal", "onEvent", "jobs", "queue", "onBranch", "report", "force"] as const),
  ]);
  const write = familyReportWriter(options.report, options);
  const { out, signal, onEvent, jobs, tools, models } = options;
  const { table, notices } = await readFamilyFile(path, options);
  const record = recordOf(familySpec(table), { ...options, notices });
  record.report = options.report && resolve(options.report);
  if (out !== undefined) rememberReport(record);
  const controls = { out, signal, onEvent, jobs };
  const found = (await executeRun(record, { ...controls, tools, models })) as RunResult<Ancestry>;
  const result = await withBranchLaws(found, record, options);
  write?.(reconstructionReportOf(result));
  return result;
}
