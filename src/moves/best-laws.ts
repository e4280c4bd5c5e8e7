import type { Residual } from "../objective/residual.ts";
import type { Rule } from "../rules/rule.ts";
import { namesSyllables } from "../rules/rule.ts";
import { DRAFTING } from "../tuning.ts";
import type { MoveContext } from "./context.ts";
import type { Approach, Clues, Fit } from "./fit.ts";
import { fit, widen } from "./fit.ts";
import { bestPosition } from "./weighing.ts";

/** Any law mends more words than go against it. */
export const LEAST_ODDS = 1.1;

/** A law, the position before which it stands, and by exactly how much it lowers the cost there. */
export interface PlacedLaw {
  readonly rule: Rule;
  readonly at: number;
  readonly worth: number;
}

/** What to try, and where. */
export interface LawSearch {
  readonly residual: Residual;
  readonly positions: readonly number[];
  /** The operations for a position, the likeliest first. The first `tried` of them are fitted. */
  approachesAt(at: number): readonly Approach[];
  readonly tried?: (approaches: readonly Approach[]) => readonly Approach[];
  readonly clues: Clues;
  /** Whether the law may end up at another position than those given. */
  readonly movable: boolean;
  /** What a law must be worth to be of use. */
  readonly bar: number;
  /** How many words it must mend for each that goes against it. */
  readonly odds: number;
}

/** A law that misses paying by fewer bits than this may pay once it is widened or moved. */
const NEAR_MISS = 4;
/** How much better than a rough search a full one may do. */
const HOPE_OF_DEPTH = 30;
const SCORED = 2;

const isConditioned = (rule: Rule) =>
  rule.target.length !== 1 || rule.left.length + rule.right.length > 0 || namesSyllables(rule);

/**
 * A law is a claim about most of its sites. Some drafts lower the cost only because they sort the sites that they get
 * wrong, and a condition that picks out one word says nothing of any other.
 */
export function oddsOf(
  before: Residual,
  after: Residual,
  words = after.derivation.changed,
): { mended: number; odds: number } {
  let [mended, against] = [0, 0];
  for (const word of words) {
    if (!before.counts(word)) continue;
    const added = before.added(word, after.derivation.outputs[word]!);
    if (added < 0) mended++;
    else against += added > 0 ? 1 : DRAFTING.astray;
  }
  return { mended, odds: mended / against };
}

/**
 * Whether a law's condition saves more than it costs by telling the places that change from those that do not. Where a
 * change strikes just over half of its places at random, any environment that holds some of them relieves the pressure.
 */
function predicts(rule: Rule, before: Residual, after: Residual, { catalogue, bit }: MoveContext): boolean {
  const relief = before.pressure - after.pressure;
  const needsEnvironment =
    rule.target.length === 0 || rule.change.some((output) => "of" in output || output.variables);
  if (relief <= 0 || !isConditioned(rule) || needsEnvironment) return true;
  const plain = { target: rule.target.slice(0, 1), change: rule.change.slice(0, 1), left: [], right: [] };
  const price = catalogue.prices.ofRule(rule) - catalogue.prices.ofRule(plain);
  return before.bits - after.bits - relief > bit * price;
}

/** Scores a law exactly. Undefined if it is no law. */
export function placed(
  rule: Rule,
  at: number,
  { residual, odds: least }: LawSearch,
  context: MoveContext,
): PlacedLaw | undefined {
  const after = residual.under(residual.derivation.rules.toSpliced(at, 0, rule));
  const { mended, odds } = oddsOf(residual, after);
  if (!context.bare && (odds < least || mended < (isConditioned(rule) ? 2 : 1))) return undefined;
  if (!predicts(rule, residual, after, context)) return undefined;
  return {
    rule,
    at,
    worth: residual.bits - after.bits - context.bit * context.catalogue.prices.ofRule(rule),
  };
}

/** Fits a law at each position, widens the best, and then fits it again where it would do most good. Best first. */
export function bestLaws(search: LawSearch, context: MoveContext): PlacedLaw[] {
  const { residual, tried = (approaches) => approaches.slice(0, 1) } = search;
  const hopeless = search.bar - NEAR_MISS * context.bit;
  // An estimate grows less exact as it grows, so only a small one rules a law out.
  const floor = Math.min(hopeless, hopeless / 2);
  const clues = {
    ...search.clues,
    floor,
    lenient: search.odds < DRAFTING.strictOdds / 2,
    weighed: new Map(),
  };
  const seen = new Set<string>();
  const laws: (PlacedLaw & { fit: Fit })[] = [];
  const keyOf = (fit: Fit, at = fit.placement.at) => `${at} ${JSON.stringify(fit.rule)}`;
  const score = (fit: Fit, at = fit.placement.at) => {
    const key = keyOf(fit, at);
    const law = !seen.has(key) && placed(fit.rule, at, search, context);
    seen.add(key);
    if (law) laws.push({ ...law, fit });
  };
  const best = (fits: readonly Fit[]) => {
    const hopeful = [
      ...new Map(fits.filter(({ worth }) => worth > floor).map((fit) => [keyOf(fit), fit])).values(),
    ];
    for (const fit of hopeful.sort((a, b) => b.worth - a.worth).slice(0, SCORED)) score(fit);
    return laws.sort((a, b) => b.worth - a.worth)[0];
  };
  const fitsAt = (at: number, more: Clues) =>
    tried(search.approachesAt(at)).flatMap((approach) => fit({ residual, at }, approach, more, context));

  const rough =
    search.positions.length < 2
      ? []
      : search.positions.flatMap((at) => fitsAt(at, { ...clues, rough: true }));
  const [likeliest] = rough.sort((a, b) => b.worth - a.worth);
  if (likeliest && likeliest.worth < floor - HOPE_OF_DEPTH * context.bit) return [];
  const at = search.positions.length < 2 ? search.positions[0] : likeliest?.placement.at;
  if (at === undefined) return [];
  const hinted = { ...clues, hints: [...(clues.hints ?? []), ...(likeliest ? [likeliest.conditions] : [])] };
  const first = best([...fitsAt(at, hinted), ...rough]);
  if (!first) return [];
  const alike = search.approachesAt(first.at).filter(({ support }) => support >= first.fit.approach.support);
  const wide = best(alike.flatMap(({ operation }) => widen(first.fit, operation, clues, context)))!;
  const elsewhere = search.movable ? bestPosition(residual, wide.rule, wide.at, context.bare) : wide.at;
  if (elsewhere !== wide.at) {
    score(wide.fit, elsewhere);
    const hints = [...(clues.hints ?? []), wide.fit.conditions];
    best(fit({ residual, at: elsewhere }, wide.fit.approach, { ...clues, hints }, context));
  }
  return laws.filter(({ worth }) => worth > hopeless).map(({ rule, at, worth }) => ({ rule, at, worth }));
}
