import { z } from "zod";

export const PRIOR_FORMAT = 2;

/** Far beyond any fitted weight. An option has dozens of traits, and 2 to their sum must stay finite. */
const MOST_BITS = 20;

/** For each choice in the writing of a law, each cue to it and each trait of an option, a weight in bits. */
const WeightTable = z.record(
  z.string(),
  z.record(z.string(), z.record(z.string(), z.number().min(-MOST_BITS).max(MOST_BITS))),
);
export type WeightTable = z.output<typeof WeightTable>;

const count = z.number().int().nonnegative();

/** What other languages have taught about sound laws. */
export const Prior = z.object({
  format: z.literal(PRIOR_FORMAT),
  /** Whose data it was fitted to. */
  credit: z.array(z.string()).default([]),
  /** How many cascades, laws of theirs and reported changes. */
  fittedTo: z.object({ cascades: count, laws: count, changes: count }).optional(),
  /** It stands in place of Verner's own prior. Otherwise its weights are added to those. */
  alone: z.boolean().default(false),
  weights: WeightTable,
});
export type Prior = z.output<typeof Prior>;

/** Under it, all the options of each choice are equally likely. */
export const FLAT_PRIOR: Prior = { format: PRIOR_FORMAT, credit: [], alone: true, weights: {} };
