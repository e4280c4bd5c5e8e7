import { type OutputOptions, outputFile } from "../../host/output-file.ts";
import { InputError } from "../../src/input-error.ts";
import { checkOptions } from "../../src/option-check.ts";
import { fitWeights } from "../../src/prior/fit.ts";
import { Grammar } from "../../src/prior/grammar.ts";
import { PriceList } from "../../src/prior/price.ts";
import { PRIOR_FORMAT, type Prior } from "../../src/prior/prior.ts";
import { solvedRuns } from "./solved-runs.ts";

export interface PriorOptions extends OutputOptions {
  /** The file to save it in. */
  readonly out?: string;
  /** Runs that derive a smaller share of their words are left out. Default: 0.5. */
  readonly minAccuracy?: number;
}

export interface PriorResult {
  readonly prior: Prior;
  /** The paths that it was learned from. */
  readonly sources: readonly string[];
  /** What their laws take to write down. */
  readonly bits: { readonly without: number; readonly with: number };
  readonly notices: readonly string[];
}

/** Learns the rule fragments that recur in run folders, batch folders or rule files. */
export async function learnPrior(paths: readonly string[], options: PriorOptions = {}): Promise<PriorResult> {
  checkOptions(options, ["out", "force", "minAccuracy"]);
  const { out, minAccuracy = 0.5 } = options;
  const write = out === undefined ? undefined : outputFile(out, "prior", options);
  const { sources, notices } = await solvedRuns(paths, minAccuracy);
  if (sources.length < 2)
    throw new InputError(
      [
        ...notices,
        "A prior is what recurs, so it needs solved runs on at least two different problems.",
      ].join("\n"),
    );
  const cascades = sources.map(({ rules }) => rules);
  const own = new PriceList(Grammar.parse({}));
  const weights = fitWeights(cascades.flat().flatMap((rule) => own.decisionsIn(rule)));
  const prior: Prior = { format: PRIOR_FORMAT, credit: [], alone: false, weights };
  const bitsUnder = (grammar: Partial<Grammar>) => {
    const prices = new PriceList(Grammar.parse(grammar));
    return Math.round(cascades.flat().reduce((sum, rule) => sum + prices.ofRule(rule), 0));
  };
  write?.(`${JSON.stringify(prior, null, 2)}\n`);
  const bits = { without: bitsUnder({}), with: bitsUnder({ prior }) };
  return { prior, sources: sources.map(({ path }) => path), bits, notices };
}
