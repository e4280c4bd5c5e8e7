import { z } from "zod";
import { Grammar } from "../prior/grammar.ts";
import { StoredPrior } from "../prior/migration.ts";

const count = z.number().int().positive();

/** Parts of the search that can be taken away, to measure what each is worth. */
const ABLATIONS = ["goal-tree", "backtracking", "insertion", "chains", "loans", "prior"] as const;

export const SearchSettings = z.object({
  strategy: z.enum(["tree", "beam"]).default("tree"),
  seed: z.number().int().default(0),
  maxRules: z.number().int().nonnegative().optional(),
  /** Scales the price of description length. At 0 the cost is the paper's bare reward. */
  rulePrice: z.number().nonnegative().default(1),
  /** Rounds of the graph. The task has a default. */
  steps: z.number().int().nonnegative().optional(),
  seconds: z.number().positive().optional(),
  /** A budget of verified proposals, for comparing strategies at equal work. */
  proposals: count.optional(),
  /** The beam search's k and s. */
  beams: count.default(5),
  samples: count.default(4),
  grammar: Grammar.extend({ prior: StoredPrior.optional() }).prefault({}),
  without: z.array(z.enum(ABLATIONS)).default([]),
});
export type SearchSettings = z.output<typeof SearchSettings>;

export const STOP_REASONS = [
  "solved",
  "no-open-goals",
  "step-limit",
  "rule-limit",
  "time-limit",
  "token-limit",
  "interrupted",
] as const;
export type StopReason = (typeof STOP_REASONS)[number];
