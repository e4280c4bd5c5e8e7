import type { Difference } from "../evidence/differences.ts";
import type { Evidence, WordEvidence } from "../evidence/evidence.ts";
import { isCognate } from "../evidence/evidence.ts";
import type { Exception } from "../evidence/exceptions.ts";
import { written } from "../phonology/written.ts";
import { count, listed } from "../wording.ts";

export { count, listed, written };

export const starred = (form: string) => `*${written(form)}`;

/** Never rounds up to 100% or down to 0%. */
export function percent(share: number): string {
  const whole = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.min(Math.max(whole, 1), 99) : whole}%`;
}

/** No reconstruction or prediction is certain, so 100% is never printed. */
export const confidenceText = (confidence: number): string => percent(Math.min(confidence, 0.99));

export function score({ words, accuracy, reward }: Evidence): string {
  const derived = words.filter((word) => !word.exception).length;
  const loans = words.filter((word) => !word.exception && word.stratum).length;
  const asLoans = loans > 0 ? ` ${loans} of them through a layer of loans,` : "";
  return `${derived} of ${count(words.length, "word")} derived (${percent(accuracy)}),${asLoans} reward ${reward.toFixed(3)}`;
}

export const glossed = (text: string, { gloss }: { gloss?: string }) => (gloss ? `${text} ‘${gloss}’` : text);

/** A word's two forms as the user typed them. */
export const protoformOf = ({ typed, protoform }: WordEvidence) =>
  typed ? `*${typed.protoform}` : starred(protoform);
export const reflexOf = ({ typed, reflex }: WordEvidence) => typed?.reflex ?? written(reflex);

/** `*kutu → (1) ʔutu → (2) ʔuku` */
export const derivationOf = (word: WordEvidence) =>
  [
    protoformOf(word),
    ...(word.adapted === undefined ? [] : [`(adapted) ${written(word.adapted)}`]),
    ...word.laws.map((law, step) => `(${law + 1}) ${written(word.steps[step]!)}`),
  ].join(" → ");

/** `*kutu > ʔuku`, with what the laws give where that is something else. */
export function etymology(word: WordEvidence): string {
  const pair = glossed(`${protoformOf(word)} > ${reflexOf(word)}`, word);
  return word.exception ? `${pair} (expected ${written(word.output)})` : pair;
}

export const entryOf = ({ entersAfter }: { entersAfter: number }) =>
  entersAfter === 0 ? "before the first law" : `after law ${entersAfter}`;

/** What there is to say of a word's layer, besides its name. */
export function loanRemark({ alsoFits, fitsLoanAfter }: Pick<WordEvidence, "alsoFits" | "fitsLoanAfter">) {
  if (fitsLoanAfter !== undefined) return `fits a loan after law ${fitsLoanAfter}`;
  return alsoFits && `fits the ${alsoFits.length > 1 ? "layers" : "layer"} ${alsoFits.join(", ")} as well`;
}

/** What the reflex has in place of what the laws give. */
export function fault({ from, to }: Pick<Difference, "from" | "to">): string {
  if (from === "") return `extra ${written(to)}`;
  return to === "" ? `no ${written(from)}` : `${written(to)} for ${written(from)}`;
}

export const suffixOf = (suffix: string, replaces?: string) =>
  `-${written(suffix)}${replaces ? ` for *-${written(replaces)}` : ""}`;

/** All that a reflex has otherwise than the laws give it. */
export function differences({
  prefix,
  suffix,
  replaces,
  reduplicant,
  faults,
}: Omit<Exception, "kind" | "faults"> & { faults: readonly Pick<Difference, "from" | "to">[] }): string {
  const affixes = [
    prefix && `prefix ${written(prefix)}-`,
    reduplicant && `reduplicant ${written(reduplicant)}`,
    suffix && `suffix ${suffixOf(suffix, replaces)}`,
  ];
  return [...affixes.filter(Boolean), ...faults.map(fault)].join(", ");
}

/** Forms that are not cognate differ everywhere, and nothing in them is at fault. */
export function faults(word: WordEvidence): string | undefined {
  const { exception } = word;
  if (!exception || !isCognate(word)) return undefined;
  return differences(exception);
}

/** Indexes as the numbers that laws are printed with: `1–3, 7`. */
export function lawNumbers(indexes: readonly number[]): string {
  const runs: number[][] = [];
  for (const index of indexes) {
    if (runs.at(-1)?.at(-1) === index) runs.at(-1)!.push(index + 1);
    else runs.push([index + 1]);
  }
  return runs.map((run) => (run.length > 2 ? `${run[0]}–${run.at(-1)}` : run.join(", "))).join(", ");
}

/** The line under a table that was cut short, if it was. */
export const andMore = (omitted: number): string[] => (omitted > 0 ? [`… and ${omitted} more.`] : []);
