import type { Grammar } from "../../prior/grammar.ts";
import { PRIOR_FORMAT, Prior, type WeightTable } from "../../prior/prior.ts";
import { LIVING_WEIGHTS } from "../../tuning.ts";

function sumOf(tables: readonly WeightTable[]): WeightTable {
  const sum: WeightTable = {};
  for (const [choice, cues] of tables.flatMap(Object.entries<WeightTable[string]>))
    for (const [cue, traits] of Object.entries(cues)) {
      const weights = { ...sum[choice]?.[cue] };
      for (const [trait, weight] of Object.entries(traits)) weights[trait] = (weights[trait] ?? 0) + weight;
      sum[choice] = { ...sum[choice], [cue]: weights };
    }
  return sum;
}

/** The grammar with its prior turned from sound laws to the rules of a living language. One that stands alone is kept. */
export function forLivingRules(grammar: Grammar): Grammar {
  const { prior = Prior.parse({ format: PRIOR_FORMAT, weights: {} }) } = grammar;
  if (prior.alone) return grammar;
  return { ...grammar, prior: { ...prior, weights: sumOf([LIVING_WEIGHTS, prior.weights]) } };
}
