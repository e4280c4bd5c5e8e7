import { ETYMOLOGIES } from "../tuning.ts";
import { glossRatio } from "./glosses.ts";

/** A word of the dictionary as the reflex of one protoform. */
export interface Candidate {
  /** Its number among the dictionary's forms. */
  readonly form: number;
  /** The chance that the protoform's reflex has this form, and that any word of the language has. */
  readonly likelihood: number;
  readonly background: number;
  /** As `GlossIndex` gives it. Undefined where either has no gloss. */
  readonly overlap?: number;
  /** The user has paired the two already. */
  readonly known?: boolean;
}

export interface Claims {
  readonly candidates: readonly Candidate[];
  /** Whether the user has given this protoform a reflex, so that any other would be its second. */
  readonly isPaired: boolean;
}

export interface Assignment {
  /** For each candidate of each protoform, the chance that it is a reflex. */
  readonly confidences: readonly (readonly number[])[];
  /** The share of reflexes whose gloss keeps a word of their protoform's. */
  readonly kept: number;
}

const ROUNDS = 30;

/**
 * Weighs all candidates together, by belief propagation. A word may owe its form to its protoform, to a rival one, or
 * to luck. Three numbers are fitted on the way: the share of protoforms that have a reflex, the number of words that
 * have no protoform, and `kept`. So in an unrelated dictionary the first falls, and with it every confidence.
 * `size` and `crowding` are the dictionary's.
 */
export function assign(protoforms: readonly Claims[], size: number, crowding: number): Assignment {
  const { second } = ETYMOLOGIES;
  let [share, unexplained, kept] = [0.5, size, 0.5];
  /** How likely each protoform is to have put each candidate into the dictionary, if nothing else is known of it. */
  let claims = protoforms.map(({ candidates }) => candidates.map(({ known }) => Number(known ?? false)));
  let confidences = claims;
  const ratioOf = ({ overlap = 1 }: Candidate) => glossRatio(overlap, kept);

  for (let round = 0; round < ROUNDS; round++) {
    const claimed = new Float64Array(size);
    for (const [at, { candidates }] of protoforms.entries())
      for (const [nth, each] of candidates.entries())
        claimed[each.form]! += claims[at]![nth]! * ratioOf(each);

    const weighed = protoforms.map(({ candidates, isPaired }, at) => {
      const ratios = candidates.map((each, nth) => {
        const byLuck = -Math.expm1(-unexplained * crowding * each.background);
        const byRivals =
          ETYMOLOGIES.rival * Math.max(0, claimed[each.form]! - claims[at]![nth]! * ratioOf(each));
        return each.known ? 0 : (each.likelihood * ratioOf(each)) / (byLuck + (1 - byLuck) * byRivals || 1);
      });
      return candidates.map(({ likelihood, known }, nth) => {
        if (known) return { claim: 1, confidence: 1 };
        // The odds of a first reflex fall to those of a second, as the other candidates grow likely.
        const others = ratios.reduce(
          (all, ratio, other) => (other === nth ? all : all * (1 + second * ratio)),
          1,
        );
        const odds = isPaired ? second : share / ((1 - share) / others + (share / second) * (1 - 1 / others));
        const claim = (claims[at]![nth]! + 1 / (1 + 1 / (odds * likelihood))) / 2;
        return { claim, confidence: 1 / (1 + 1 / (odds * ratios[nth]!)) };
      });
    });
    claims = weighed.map((each) => each.map(({ claim }) => claim));
    confidences = weighed.map((each) => each.map(({ confidence }) => confidence));

    const explained = new Float64Array(size);
    const sums = { asked: 0, found: 0, glossed: 0, kept: 0 };
    for (const [at, { candidates, isPaired }] of protoforms.entries()) {
      let found = 0;
      for (const [nth, each] of candidates.entries()) {
        const confidence = confidences[at]![nth]!;
        found += confidence;
        explained[each.form]! += confidence;
        if (each.overlap === undefined) continue;
        sums.glossed += confidence;
        sums.kept += (confidence * kept * each.overlap) / ratioOf(each);
      }
      if (isPaired) continue;
      sums.asked++;
      sums.found += Math.min(1, found);
    }
    share = (sums.found + 1) / (sums.asked + 2);
    kept = (sums.kept + 1) / (sums.glossed + 2);
    unexplained = explained.reduce((left, each) => left - Math.min(1, each), size + 1);
  }
  return { confidences, kept };
}
