import { z } from "zod";

export const PRIOR_FORMAT = 2;

/** For each choice in the writing of a law, each cue to it and each trait of an option, a weight in bits. */
const WeightTable = z.record(z.string(), z.record(z.string(), z.record(z.string(), z.number())));
export type WeightTable = z.output<typeof WeightTable>;

/** What other languages have taught about sound laws. */
export const Prior = z.object({
  format: z.literal(PRIOR_FORMAT),
  /** Whose data it was fitted to. */
  credit: z.array(z.string()).default([]),
  /** It stands in place of Verner's own prior. Otherwise its weights are added to those. */
  alone: z.boolean().default(false),
  weights: WeightTable,
});
export type Prior = z.output<typeof Prior>;
