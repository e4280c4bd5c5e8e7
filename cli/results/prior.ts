import type { PriorResult } from "../../api/prior/learn-prior.ts";

export const priorReport = ({ bits }: PriorResult): string =>
  `The laws take ${bits.with} bits with this prior, and ${bits.without} without.\n`;
