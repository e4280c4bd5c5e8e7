import type { Coded } from "../phonology/inventory.ts";
import { RESIDUAL } from "../tuning.ts";
import type { Alphabet } from "./aligner.ts";
import { Aligner, alignedPairs, Tallies, UNITS_PER_BIT } from "./aligner.ts";

interface CodedPair {
  readonly form: Coded;
  readonly reflex: Coded;
}

/** Which pairs of a list are inherited, judged before any law is known. */
export interface Relatedness {
  /** For each pair, whether its protoform accounts for its reflex better than chance does. */
  readonly inherited: readonly boolean[];
  /** False if the list as a whole is no more regular than one of words paired at random. */
  readonly related: boolean;
  readonly judged: boolean;
  /** The correspondences of the inherited pairs. */
  readonly tallies: Tallies;
}

/** With fewer pairs there are too few rivals to tell, and all count as inherited. */
const FEWEST_PAIRS = 20;
const FOLDS = 5;
const SAMPLE = 1500;
const RIVALS = { most: 60, least: 8, inAll: 100_000 };
/** Chance gives a list of unrelated words this many bits about once in a thousand. */
const ENOUGH_BITS = 8;

/**
 * How many times likelier each reflex is from its own protoform than from one of the list taken at random. Each is
 * judged by the correspondences of other words.
 */
function likelihoodRatios(
  alphabet: Alphabet,
  pairs: readonly CodedPair[],
  aligned: ReturnType<typeof alignedPairs>,
  stride: number,
) {
  const aligners = Array.from(
    { length: FOLDS },
    (_, fold) => new Aligner(alphabet, new Tallies(aligned.filter((_, at) => at % FOLDS !== fold)), false),
  );
  const count = Math.min(
    pairs.length - 1,
    Math.max(RIVALS.least, Math.min(RIVALS.most, Math.floor(RIVALS.inAll / pairs.length))),
  );
  return pairs.map(({ form, reflex }, at) => {
    const aligner = aligners[Math.floor(at / stride) % FOLDS]!;
    const target = aligner.reflex(reflex);
    const own = aligner.cost(form, target);
    let sum = 1;
    for (let rival = 1; rival <= count; rival++) {
      const other = pairs[(at + Math.floor((rival * pairs.length) / (count + 1))) % pairs.length]!.form;
      sum += 2 ** ((own - aligner.cost(other, target)) / UNITS_PER_BIT);
    }
    return (count + 1) / sum;
  });
}

/** Fits a mixture of inherited pairs and others. */
export function relatednessOf(alphabet: Alphabet, pairs: readonly CodedPair[]): Relatedness {
  const stride = Math.ceil(pairs.length / SAMPLE);
  const aligned = alignedPairs(
    alphabet,
    pairs.filter((_, at) => at % stride === 0),
  );
  if (new Set(pairs.map(({ form }) => form)).size < FEWEST_PAIRS)
    return { inherited: pairs.map(() => true), related: true, judged: false, tallies: new Tallies(aligned) };
  const ratios = likelihoodRatios(alphabet, pairs, aligned, stride);
  let share = 0.5;
  const posterior = (ratio: number) => (share * ratio) / (share * ratio + 1 - share);
  for (let round = 0; round < 30; round++)
    share = ratios.reduce((sum, ratio) => sum + posterior(ratio), 0.5) / (ratios.length + 1);
  const related = ratios.reduce((sum, ratio) => sum + Math.log2(share * ratio + 1 - share), 0) > ENOUGH_BITS;
  // A word that has changed much looks as unlikely as a loan, so it takes long odds to set a pair aside.
  const inherited = ratios.map((ratio) => related && posterior(ratio) > RESIDUAL.doubt);
  return {
    inherited,
    related,
    judged: true,
    tallies: new Tallies(aligned.filter((_, at) => inherited[at * stride])),
  };
}

/** By how many rows the reflexes must be moved up to look related to the protoforms, if a few will do it. */
export function shiftOf(alphabet: Alphabet, pairs: readonly CodedPair[]): number | undefined {
  const sample = pairs.slice(0, 200);
  return [1, -1, 2, -2].find((shift) => {
    const moved = sample.flatMap(({ form }, at) =>
      sample[at + shift] ? { form, reflex: sample[at + shift]!.reflex } : [],
    );
    return moved.length >= FEWEST_PAIRS && relatednessOf(alphabet, moved).related;
  });
}
