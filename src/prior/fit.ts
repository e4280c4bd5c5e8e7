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

/** Lists of numbers laid end to end, since the fit spends its time in running through them. */
interface Lists {
  readonly items: Int32Array;
  /** Where each list begins, and where the last ends. */
  readonly starts: Int32Array;
}

function listsOf<Item>(all: readonly Item[], listOf: (item: Item) => readonly number[]): Lists {
  const [items, starts]: [number[], number[]] = [[], [0]];
  for (const item of all) starts.push(items.push(...listOf(item)));
  return { items: new Int32Array(items), starts: new Int32Array(starts) };
}

/** One choice, with all the decisions that were made in it. Traits are numbered within it. */
interface Observed {
  /** The traits of each option. */
  readonly options: Lists;
  /** The chance of each option under the weights that are being added to. */
  readonly chances: Float64Array;
  /** How often each trait was in the option taken. */
  readonly taken: Float64Array;
  readonly total: number;
  /** For each trait, its weight under each cue. */
  readonly weights: Lists;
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
  const numbered = (option: Traits) => option.map((trait) => traits.of(trait));
  const options = listsOf(all, numbered);
  const taken = new Float64Array(traits.names.length);
  for (const { option, share } of decisions) for (const trait of numbered(option)) taken[trait]! += share;
  return {
    options,
    chances: new Float64Array(all.map((option) => 2 ** -choice.bits(option))),
    taken,
    total: decisions.reduce((sum, { share }) => sum + share, 0),
    weights: listsOf(traits.names, (trait) =>
      choice.cues.map((cue) => parameters.of(`${choice.name}\n${cue}\n${trait}`)),
    ),
  };
}

/** For each list, the product of the factors of its items. */
function products({ items, starts }: Lists, factors: Float64Array): Float64Array {
  const results = new Float64Array(starts.length - 1);
  for (let list = 0, at = 0; list < results.length; list++) {
    let product = 1;
    for (const end = starts[list + 1]!; at < end; at++) product *= factors[items[at]!]!;
    results[list] = product;
  }
  return results;
}

/** Adds the amount of each list to the sums of all its items. */
function spread({ items, starts }: Lists, amounts: Float64Array, sums: Float64Array) {
  for (let list = 0, at = 0; list < amounts.length; list++)
    for (const end = starts[list + 1]!; at < end; at++) sums[items[at]!]! += amounts[list]!;
}

/** Adds to `gradient` that of the bits of the decisions. `factors` are 2 to each weight. */
function addGradient(
  { options, chances, taken, total, weights }: Observed,
  factors: Float64Array,
  gradient: Float64Array,
) {
  const odds = products(options, products(weights, factors));
  let all = 0;
  for (let option = 0; option < odds.length; option++) {
    odds[option]! *= chances[option]!;
    all += odds[option]!;
  }
  const excess = new Float64Array(taken.length);
  spread(options, odds, excess);
  for (let trait = 0; trait < excess.length; trait++)
    excess[trait] = (total * excess[trait]!) / all - taken[trait]!;
  spread(weights, excess, gradient);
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
    const factors = values.map((value) => (value === 0 ? 1 : 2 ** value));
    for (const each of data) addGradient(each, factors, gradient);
    for (let at = 0; at < values.length; at++) {
      squares[at]! += gradient[at]! ** 2;
      const rate = step / Math.sqrt(1 + squares[at]!);
      const moved = values[at]! - rate * gradient[at]!;
      values[at] = (Math.sign(moved) * Math.max(0, Math.abs(moved) - rate * lasso)) / (1 + rate * ridge);
    }
  }
  return tableOf(parameters.names, values);
}

/** By choice and cue, and under each the traits from the likeliest down, so that the file can be read. */
function tableOf(names: readonly string[], values: Float64Array): WeightTable {
  const order = (a: string, b: string) => Number(a > b) - Number(a < b);
  const fitted = names
    .map((name, at) => {
      const [choice, cue, trait] = name.split("\n") as [string, string, string];
      return { choice, cue, trait, weight: Math.round(values[at]! * 20) / 20 };
    })
    .filter(({ weight }) => weight !== 0)
    .sort(
      (a, b) =>
        order(a.choice, b.choice) || order(a.cue, b.cue) || b.weight - a.weight || order(a.trait, b.trait),
    );
  const table: WeightTable = {};
  for (const { choice, cue, trait, weight } of fitted) {
    table[choice] ??= {};
    table[choice][cue] ??= {};
    table[choice][cue][trait] = weight;
  }
  return table;
}
