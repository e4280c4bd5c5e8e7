import type { Rule } from "../rules/rule.ts";
import { PRIOR_FIT } from "../tuning.ts";
import { fitWeights } from "./fit.ts";
import { Grammar } from "./grammar.ts";
import type { Language } from "./language.ts";
import { PriceList } from "./price.ts";
import { FLAT_PRIOR, PRIOR_FORMAT, type Prior } from "./prior.ts";
import { decisionsInReports, type ReportedChange, withoutReportCues } from "./reported-changes.ts";

/** The laws of one language. */
export interface Cascade {
  readonly rules: readonly Rule[];
  readonly language: Language;
}

export interface Lessons {
  /** The cascades of one group are of related languages. */
  readonly groups?: readonly (readonly Cascade[])[];
  readonly changes?: readonly ReportedChange[];
}

/** A search tries only the classes that its prior finds likeliest, but a fit must weigh them all. */
export const pricesIn = ({ segments, ends }: Language, prior?: Prior): PriceList =>
  new PriceList(Grammar.parse({ prior }), segments, ends, Number.POSITIVE_INFINITY);

/** Related languages inherit the same laws, so many of them are not so many witnesses. */
const shareOfOneAmong = (relatives: number) => Math.min(1, PRIOR_FIT.group / Math.sqrt(relatives));

/** The prior that makes some laws and reported changes likeliest, when it is added to the default or stands `alone`. */
export function priorFor({ groups = [], changes = [] }: Lessons, alone = false): Prior {
  const base = alone ? FLAT_PRIOR : undefined;
  const inLaws = groups.flatMap((group) =>
    group.flatMap(({ rules, language }) => {
      const prices = pricesIn(language, base);
      return rules
        .flatMap((rule) => prices.decisionsIn(rule))
        .map((decision) => ({ ...decision, share: decision.share * shareOfOneAmong(group.length) }));
    }),
  );
  const inReports = decisionsInReports(changes, Grammar.parse({ prior: base }));
  const cascades = groups.flat();
  return {
    format: PRIOR_FORMAT,
    credit: [],
    fittedTo: {
      cascades: cascades.length,
      laws: cascades.flatMap(({ rules }) => rules).length,
      changes: changes.length,
    },
    alone,
    weights: withoutReportCues(fitWeights([...inReports, ...inLaws])),
  };
}
