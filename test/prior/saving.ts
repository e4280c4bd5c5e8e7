import { Grammar } from "../../src/prior/grammar.ts";
import { PriceList } from "../../src/prior/price.ts";
import type { Prior } from "../../src/prior/prior.ts";
import { parseRule } from "../../src/rules/parse.ts";

export const SOUNDS = [..."ptkbdɡfvszhʔmnlraeiou"];

const bits = (law: string, prior?: Prior) =>
  new PriceList(Grammar.parse({ prior }), SOUNDS).ofRule(parseRule(law));

/** How many bits less a law takes under a prior than under Verner's own, or under `base`. */
export const saving = (prior: Prior, law: string, base?: Prior) => bits(law, base) - bits(law, prior);
