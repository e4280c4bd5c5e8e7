import { letteredForm } from "../src/formats/reading.ts";
import { InputError } from "../src/input-error.ts";
import { spaced, type Word } from "../src/phonology/word.ts";
import { glossed, written } from "../src/reports/wording.ts";
import { lawPrinter, lawReading } from "../src/rules/print.ts";
import { applyEdits, type Edit, type Hypothesis } from "../src/search/hypothesis.ts";
import { cheaper, derivedCount } from "../src/search/tree.ts";
import { parseEdits } from "./edit-notation.ts";
import { type AtNode, type Score, score } from "./score.ts";

/** Edits as the verifier scores them, with the cost taken apart. */
export interface Trial extends Score {
  /** The hypothesis that they make. */
  readonly after: Hypothesis;
  /** By how much they shorten what is left unexplained, and by how much they lengthen the laws. Either may be negative. */
  readonly saved: number;
  readonly paid: number;
  /** Whether the verifier would accept them. */
  readonly pays: boolean;
}

/** Tries edits, as data or in their notation. Those that cannot be read or made are an InputError. */
export function tryEdits(node: AtNode, edits: string | readonly Edit[], maxRules?: number): Trial {
  const { task, hypothesis } = node;
  const verdict = score(node, typeof edits === "string" ? parseEdits(edits, node) : edits, maxRules);
  if ("failure" in verdict) throw new InputError(`The proposal ${verdict.failure}.`);
  const after = applyEdits(hypothesis, verdict.edits, "verifier");
  const before = task.assess(hypothesis);
  const paid = (task.assess(after, hypothesis).price ?? 0) - (before.price ?? 0);
  return {
    ...verdict,
    after,
    saved: before.cost - verdict.cost + paid,
    paid,
    pays: cheaper(verdict, before),
  };
}

/** A trial in few words, for a model. */
export interface TrialReport {
  /** The new laws as they were read, with their numbers in the edited cascade. */
  readonly laws: readonly string[];
  readonly pays: boolean;
  /** `net` is saved less paid. */
  readonly bits: { readonly saved: number; readonly paid: number; readonly net: number };
  /** How many words come out right. */
  readonly derived: { readonly before: number; readonly after: number; readonly of: number };
  readonly mended: number;
  readonly broken: number;
  readonly mendedWords: readonly string[];
  readonly brokenWords: readonly string[];
  /** What stands in the way, if they do not pay. */
  readonly obstacle?: string;
}

export const tenths = (bits: number): number => Math.round(bits * 10) / 10 || 0;

function obstacleOf({ saved, paid, mended, broken }: Trial, changesWords: boolean): string {
  if (!changesWords) return "The edits change no word, and make the laws no shorter.";
  if (saved > 0)
    return "The price: the laws cost more than they save. A simpler or more general law costs less.";
  if (broken.length > 0)
    return paid < 0
      ? "The laws are shorter, but the broken words cost more than that saves."
      : "The broken words: they cost more than the mended ones save. Narrow the law, or move it.";
  return mended.length > 0
    ? "The mended words save nothing, since they are set aside, or others still show the same change."
    : "No word comes nearer its reflex.";
}

/** `words` is the most to list of the mended, and of the broken. */
export function reportOf({ task, hypothesis }: AtNode, trial: Trial, words = 8): TrialReport {
  const { after, saved, paid, pays, mended, broken } = trial;
  const [was, is] = [task.examples(hypothesis), task.examples(after)];
  const shown = (word: Word) => written(spaced(letteredForm(word, lawReading(task.reading))));
  const line = (at: number) => {
    const { input, output, target } = is[at]!;
    const change = `${shown(was[at]!.output)} → ${shown(output)}`;
    const verdict = spaced(output) === spaced(target) ? "right" : `the reflex is ${shown(target)}`;
    return `${glossed(`*${shown(input)}`, is[at]!)}: ${change}, ${verdict}`;
  };
  const lines = (examples: readonly number[]) => [...new Set(examples.map(line))].slice(0, words);
  const print = lawPrinter(task.reading);
  const before = task.assess(hypothesis);
  return {
    laws: after.laws.flatMap((law, at) =>
      hypothesis.laws.includes(law) ? [] : `${at + 1}. ${print(law.rule)}`,
    ),
    pays,
    bits: { saved: tenths(saved), paid: tenths(paid), net: tenths(saved - paid) },
    derived: { before: derivedCount(before), after: trial.derived, of: is.length },
    mended: mended.length,
    broken: broken.length,
    mendedWords: lines(mended),
    brokenWords: lines(broken),
    ...(!pays && { obstacle: obstacleOf(trial, trial.key !== before.key) }),
  };
}
