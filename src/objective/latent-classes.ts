import { groupBy } from "../grouping.ts";
import { STRATA } from "../tuning.ts";
import type { Outcome } from "./channel.ts";
import type { Residual } from "./residual.ts";

/** A sound with several recurrent outcomes, and for each of those its places, as positions in the list of words. */
type Variable = { readonly keeps: boolean; readonly places: readonly number[] }[];

const sum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0);

function variablesIn({ matches }: Residual, words: readonly number[]): Variable[] {
  const places = words.flatMap((word, at) => matches[word]!.outcomes.map((outcome) => ({ outcome, at })));
  const recurrent = [...groupBy(places, ({ outcome }): Outcome => outcome)].filter(
    ([{ isAffix }, { length }]) => !isAffix && length >= STRATA.recurring,
  );
  return [...groupBy(recurrent, ([{ identity }]) => identity).values()]
    .filter(({ length }) => length > 1)
    .map((outcomes) =>
      outcomes.map(([{ origin, result }, found]) => ({
        keeps: result === origin,
        places: found.map(({ at }) => at),
      })),
    );
}

/** For each outcome, the log of its rate among words that count by these weights. */
function logRates(variable: Variable, weightOf: (word: number) => number): number[] {
  const counts = variable.map(({ places }) => sum(places.map(weightOf)));
  const [all, total] = [sum(variable.map(({ places }) => places.length)), sum(counts)];
  return counts.map((count, nth) => Math.log2((count + variable[nth]!.places.length / all) / (total + 1)));
}

/** How much more often than others each word keeps the sounds that vary. */
function excessKept(variables: readonly Variable[], words: number): number[] {
  const excess = new Array<number>(words).fill(0);
  for (const variable of variables) {
    const rates = logRates(variable, () => 1);
    const usual = sum(variable.map(({ keeps }, nth) => Number(keeps) * 2 ** rates[nth]!));
    for (const { keeps, places } of variable)
      for (const word of places) excess[word]! += Number(keeps) - usual;
  }
  return excess;
}

/**
 * For each word, the chance that it is of the more conservative of two kinds, by a latent class analysis of what the laws
 * leave unexplained. It needs no law for the changes that loans missed, so it also works where they are the majority.
 */
export function conservativeChances(residual: Residual, words: readonly number[]): number[] {
  const variables = variablesIn(residual, words);
  const excess = excessKept(variables, words.length);
  const chanceAt = (logOdds: number) => 1 / (1 + 2 ** -logOdds);
  let chances = excess.map((each) => chanceAt(4 * each));
  for (let round = 0; round < STRATA.rounds; round++) {
    const members = sum(chances);
    const logOdds = words.map(() => Math.log2((members + 1) / (words.length - members + 1)));
    for (const variable of variables) {
      const inside = logRates(variable, (word) => chances[word]!);
      const outside = logRates(variable, (word) => 1 - chances[word]!);
      for (const [nth, { places }] of variable.entries())
        for (const word of places) logOdds[word]! += inside[nth]! - outside[nth]!;
    }
    chances = logOdds.map(chanceAt);
  }
  const keepsMore = sum(chances.map((chance, word) => chance * excess[word]!)) >= 0;
  return keepsMore ? chances : chances.map((chance) => 1 - chance);
}
