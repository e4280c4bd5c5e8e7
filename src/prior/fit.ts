import { PRIOR_FIT } from "../tuning.ts";
import type { Choice, Decision, Traits } from "./choice.ts";
import type { WeightTable } from "./prior.ts";

/** Numbers some names as they are met. */
class Numbering {
  readonly names: string[] = [];
  private readonly numbers = new Map<string, number>();

  of(name: string): number {
    if (!this.numbers.has(name)) this.numbers.set(name, this.names.push(name) - 1);
    return this.numbers.get(name)!;
  }
}

/** One choice, with all the decisions that were made in it. Traits are numbered within it. */
interface Observed {
  readonly options: readonly Int32Array[];
  /** The bits of each option under the weights that are being added to. */
  readonly offsets: Float64Array;
  /** How often each trait was in the option taken. */
  readonly taken: Float64Array;
  readonly total: number;
  /** For each trait, its weight under each cue. */
  readonly weights: readonly Int32Array[];
}

function observed(choice: Choice, decisions: readonly Decision[], parameters: Numbering): Observed {
  const traits = new Numbering();
  const listed = new Set(choice.options.map(String));
  const unlisted = new Map(
    decisions
      .filter(({ option }) => !listed.has(String(option)))
      .map(({ option }) => [String(option), option]),
  );
  const all = [...choice.options, ...unlisted.values()];
  const numbered = (option: Traits) => Int32Array.from(option, (trait) => traits.of(trait));
  const options = all.map(numbered);
  const taken = new Float64Array(traits.names.length);
  for (const { option, share } of decisions) for (const trait of numbered(option)) taken[trait]! += share;
  return {
    options,
    offsets: Float64Array.from(all, (option) => choice.bits(option)),
    taken,
    total: decisions.reduce((sum, { share }) => sum + share, 0),
    weights: traits.names.map((trait) =>
      Int32Array.from(choice.cues, (cue) => parameters.of(`${choice.name}\n${cue}\n${trait}`)),
    ),
  };
}

/** Adds to `gradient` that of the bits of the decisions. */
function addGradient(
  { options, offsets, taken, total, weights }: Observed,
  values: Float64Array,
  gradient: Float64Array,
) {
  const sums = Float64Array.from(weights, (cues) => cues.reduce((sum, at) => sum + values[at]!, 0));
  const odds = new Float64Array(options.length);
  let all = 0;
  for (let option = 0; option < options.length; option++) {
    let score = -offsets[option]!;
    for (const trait of options[option]!) score += sums[trait]!;
    odds[option] = 2 ** score;
    all += odds[option]!;
  }
  const expected = new Float64Array(weights.length);
  for (let option = 0; option < options.length; option++)
    for (const trait of options[option]!) expected[trait]! += (total * odds[option]!) / all;
  for (let trait = 0; trait < weights.length; trait++)
    for (const at of weights[trait]!) gradient[at]! += expected[trait]! - taken[trait]!;
}

/**
 * The weights that, added to those under which the decisions were priced, make them likeliest. It is AdaGrad with an
 * elastic net, which leaves at 0 every weight that the decisions hardly call for.
 */
export function fitWeights(decisions: readonly Decision[]): WeightTable {
  const byChoice = new Map<Choice, Decision[]>();
  for (const decision of decisions)
    if (!byChoice.get(decision.choice)?.push(decision)) byChoice.set(decision.choice, [decision]);
  const parameters = new Numbering();
  const data = [...byChoice].map(([choice, made]) => observed(choice, made, parameters));
  const [values, squares] = [0, 1].map(() => new Float64Array(parameters.names.length)) as [
    Float64Array,
    Float64Array,
  ];
  const { rounds, step, lasso, ridge } = PRIOR_FIT;
  for (let round = 0; round < rounds; round++) {
    const gradient = new Float64Array(values.length);
    for (const each of data) addGradient(each, values, gradient);
    for (let at = 0; at < values.length; at++) {
      squares[at]! += gradient[at]! ** 2;
      const rate = step / Math.sqrt(1 + squares[at]!);
      const moved = values[at]! - rate * gradient[at]!;
      values[at] = (Math.sign(moved) * Math.max(0, Math.abs(moved) - rate * lasso)) / (1 + rate * ridge);
    }
  }
  const table: WeightTable = {};
  const fitted = parameters.names.map((name, at) => ({ name, weight: Math.round(values[at]! * 20) / 20 }));
  for (const { name, weight } of fitted
    .filter(({ weight }) => weight !== 0)
    .sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const [choice, cue, trait] = name.split("\n") as [string, string, string];
    table[choice] ??= {};
    table[choice][cue] ??= {};
    table[choice][cue][trait] = weight;
  }
  return table;
}
