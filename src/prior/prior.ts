import { z } from "zod";

export const PRIOR_FORMAT = 1;

/** Every law is held against every fragment, so their number is bounded. */
export const MOST_FRAGMENTS = 1000;

const learned = {
  /** How many of the runs had it. */
  runs: z.number().int().positive(),
  /** What it takes to name it, in place of what it holds. */
  bits: z.number().nonnegative(),
};

/**
 * A law with parts left open, each part in the notation of rule files. A law that uses it may have further
 * places beyond those of `left` and `right`.
 */
export const Fragment = z.object({
  target: z.string().optional(),
  change: z.string().optional(),
  left: z.array(z.string()),
  right: z.array(z.string()),
  ...learned,
});
export type Fragment = z.output<typeof Fragment>;
export type Shape = Omit<Fragment, keyof typeof learned>;

/** What earlier runs have taught about laws: the productions that Ellis et al. add to their grammar of rules. */
export const Prior = z.object({
  format: z.literal(PRIOR_FORMAT),
  /** How many runs, and laws of theirs, it was learned from. */
  runs: z.number().int().nonnegative(),
  laws: z.number().int().nonnegative(),
  fragments: z.array(Fragment).max(MOST_FRAGMENTS),
  /** Natural classes, which are cheaper in any place of a law. */
  classes: z.array(z.object({ matrix: z.string(), ...learned })).max(MOST_FRAGMENTS),
});
export type Prior = z.output<typeof Prior>;

/** `… > [+voice] / V _ V`, where `…` is any target or change. */
export function printShape({ target = "…", change = "…", left, right }: Shape): string {
  const environment = [...left, "_", ...right];
  return environment.length > 1
    ? `${target} > ${change} / ${environment.join(" ")}`
    : `${target} > ${change}`;
}
