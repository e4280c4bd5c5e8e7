import { openSource } from "../../host/files.ts";
import { type OutputOptions, outputFile } from "../../host/output-file.ts";
import { parseTable } from "../../src/formats/table.ts";
import { InputError } from "../../src/input-error.ts";
import { checkOptions } from "../../src/option-check.ts";
import { changesIn } from "../../src/prior/change-table.ts";
import { pricesIn, priorFor } from "../../src/prior/learn.ts";
import { FLAT_PRIOR, type Prior } from "../../src/prior/prior.ts";
import { printRule } from "../../src/rules/print.ts";
import { type Source, solvedRuns } from "./solved-runs.ts";

export interface PriorOptions extends OutputOptions {
  /** The file to save it in. */
  readonly out?: string;
  /** Runs that derive a smaller share of their words are left out. Default: 0.5. */
  readonly minAccuracy?: number;
  /** The path of a table of reported changes, which it is fitted to as well. */
  readonly changes?: string;
  /** It is fitted without Verner's own prior, and will stand in place of that. */
  readonly alone?: boolean;
  /** Whose data it is fitted to. */
  readonly credit?: readonly string[];
  /** Runs or rule files that it is not fitted to, and whose laws are priced to judge it. */
  readonly test?: readonly string[];
}

/** `without` is under Verner's own prior, or under a flat one where the new prior stands alone. */
export interface Bits {
  readonly without: number;
  readonly with: number;
}

export interface PricedLaws {
  /** The paths that they are from. */
  readonly sources: readonly string[];
  readonly laws: readonly (Bits & { readonly rule: string; readonly source: string })[];
  /** What they all take to write down. */
  readonly bits: Bits;
}

/** A prior, with the laws that it was fitted to. */
export interface PriorResult extends PricedLaws {
  readonly prior: Prior;
  readonly test?: PricedLaws;
  readonly notices: readonly string[];
}

function priced(sources: readonly Source[], prior: Prior): PricedLaws {
  const laws = sources.flatMap(({ path, rules, language }) => {
    const [before, after] = [
      pricesIn(language, prior.alone ? FLAT_PRIOR : undefined),
      pricesIn(language, prior),
    ];
    return rules.map((rule) => ({
      rule: printRule(rule),
      source: path,
      without: before.ofRule(rule),
      with: after.ofRule(rule),
    }));
  });
  const total = (arm: keyof Bits) => Math.round(laws.reduce((sum, law) => sum + law[arm], 0));
  return {
    sources: sources.map(({ path }) => path),
    laws,
    bits: { without: total("without"), with: total("with") },
  };
}

async function readChanges(path?: string) {
  if (path === undefined) return { changes: [], notices: [] };
  const table = await parseTable(await openSource(path));
  return { changes: changesIn(table), notices: table.notices.sentences };
}

/** Fits a prior to the laws of run folders, folders of runs or rule files, and to a table of reported changes. */
export async function learnPrior(paths: readonly string[], options: PriorOptions = {}): Promise<PriorResult> {
  checkOptions(options, ["out", "force", "minAccuracy", "changes", "alone", "credit", "test"]);
  const { out, minAccuracy = 0.5, alone, credit = [], test } = options;
  const write = out === undefined ? undefined : outputFile(out, "prior", options);
  const [solved, unseen] = [await solvedRuns(paths, minAccuracy), await solvedRuns(test ?? [], minAccuracy)];
  const reported = await readChanges(options.changes);
  const notices = [solved, unseen, reported].flatMap((each) => each.notices);
  const refusal = (cause: string) => new InputError([...notices, cause].join("\n"));

  const [sources, tested] = [solved.groups.flat(), unseen.groups.flat()];
  if (sources.length < 2 && reported.changes.length === 0)
    throw refusal(
      "A prior is what recurs, so it needs solved runs on at least two different problems, or a table of --changes.",
    );
  if (test && tested.length === 0) throw refusal("--test names no laws.");
  const seen = tested.find(({ problem }) => sources.some((source) => source.problem === problem));
  if (seen) throw refusal(`${seen.path} cannot test the prior, which is fitted to the same problem.`);

  const prior = {
    ...priorFor({ groups: solved.groups, changes: reported.changes }, alone),
    credit: [...credit],
  };
  write?.(`${JSON.stringify(prior, null, 2)}\n`);
  return { prior, ...priced(sources, prior), ...(test && { test: priced(tested, prior) }), notices };
}
