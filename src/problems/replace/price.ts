import type { Program } from "./program.ts";

/** In edits. It only breaks ties, since the examples have no noise: fewer programs, then more general ones. */
export const priceOf = (programs: readonly Program[]): number =>
  programs.reduce((sum, [from, to]) => sum + 0.1 + 0.02 * from.length + 0.005 * to.length, 0);

/** The edits that a program must mend to be worth one of the few places in a cascade. */
export const PLACE = 2;
