import { basename, extname } from "node:path";
import { type OutputOptions, outputFile } from "../../host/output-file.ts";
import { InputError } from "../../src/input-error.ts";
import { checkOptions } from "../../src/option-check.ts";
import type { Curve } from "../../src/problems/grammar/curves.ts";
import { RIVALS } from "../../src/problems/grammar/patterns.ts";
import type { Sample } from "../../src/problems/grammar/sample.ts";
import { seedFor, weightedOrder } from "../../src/random.ts";
import {
  GRAMMAR,
  type GrammarOptions,
  type GrammarSource,
  rivalOf,
  sampleFrom,
  searchGrammars,
} from "./learn-grammar.ts";

export interface CurveOptions extends Omit<GrammarOptions, "out" | "thread">, OutputOptions {
  /** The most words that the learner hears. Default: 8. */
  readonly words?: number;
  /** How many samples of words each point is the mean of. Default: 1. */
  readonly trials?: number;
  /** With false, only the curve of segments. By default there are both. */
  readonly syllables?: boolean;
  /** The SVG file to draw them in. */
  readonly plot?: string;
  readonly onSearch?: (done: number, searches: number) => void;
}

export interface LearningCurves {
  readonly curves: readonly Curve[];
  readonly notices: readonly string[];
}

const FIGURE: readonly GrammarSource[] = Object.keys(RIVALS).map((pattern) => ({ pattern }));

/** A trial has new words of a pattern, or the words of a file in another order. */
async function trialsOf(
  source: GrammarSource,
  { words = 8, trials = 1, seed = 0, ...options }: CurveOptions,
) {
  const seeds = Array.from({ length: trials }, (_, trial) => seedFor(seed, trial));
  if (typeof source !== "string") {
    if (rivalOf(source) === undefined)
      throw new InputError(
        `A curve needs a pattern to test ${source.pattern} against. Name one with --against.`,
      );
    const drawn = await Promise.all(
      seeds.map((each) => sampleFrom(source, { ...options, words, seed: each })),
    );
    const name = `${source.pattern} against ${rivalOf(source)}`;
    return { name, samples: drawn.map(({ sample }) => sample), notices: [] };
  }
  const { sample, notices } = await sampleFrom(source, options);
  if (sample.tests.length === 0) throw new InputError("A curve needs test words. Name a pair with --test.");
  const samples = seeds.map((each) => ({
    ...sample,
    words: weightedOrder(sample.words, () => 1, each).slice(0, words),
  }));
  return { name: basename(source), samples, notices };
}

/** The log odds of the test words as the learner hears one word, two, and so on. By default, for Fig. S4's patterns. */
export async function learningCurves(sources = FIGURE, options: CurveOptions = {}): Promise<LearningCurves> {
  checkOptions(options, [...GRAMMAR, "force", "trials", "plot", "onSearch"]);
  const { plot, signal, onSearch, trials = 1 } = options;
  if (!(Number.isSafeInteger(trials) && trials > 0))
    throw new InputError("Option trials: it must be a whole number, 1 or more.");
  if (plot !== undefined && extname(plot).toLowerCase() !== ".svg")
    throw new InputError(`The curves are drawn as SVG, so ${plot} should end in .svg.`);
  const write = plot === undefined ? undefined : outputFile(plot, "plot of curves", options);
  const panels = await Promise.all(sources.map((source) => trialsOf(source, options)));
  const units = options.syllables === false ? [false] : [true, false];
  const searches =
    units.length * panels.flatMap(({ samples }) => samples.flatMap(({ words }) => words)).length;
  let done = 0;

  async function oddsAfter(heard: number, { words, tests }: Sample, syllables: boolean) {
    onSearch?.(done++, searches);
    const result = await searchGrammars(
      { words: words.slice(0, heard), tests, syllables },
      { ...options, out: undefined },
    );
    signal?.throwIfAborted();
    return result.tests.map(({ logOdds }) => logOdds);
  }

  const curves: Curve[] = [];
  for (const { name, samples } of panels)
    for (const syllables of units) {
      const points = [];
      for (let words = 1; words <= samples[0]!.words.length; words++) {
        const odds: number[] = [];
        for (const sample of samples) odds.push(...(await oddsAfter(words, sample, syllables)));
        const mean = odds.reduce((sum, each) => sum + each, 0) / odds.length;
        const deviation = Math.sqrt(odds.reduce((sum, each) => sum + (each - mean) ** 2, 0) / odds.length);
        points.push({ words, mean, deviation });
      }
      curves.push({ name, syllables, points });
    }
  if (write) {
    const { curvesSvg } = await import("../../src/problems/grammar/curves.ts");
    write(curvesSvg(curves));
  }
  return { curves, notices: panels.flatMap(({ notices }) => notices) };
}
