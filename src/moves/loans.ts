import type { Analysis } from "../objective/analysis.ts";
import { conservativeChances } from "../objective/latent-classes.ts";
import {
  type Borrowing,
  isBorrowing,
  type Layer,
  type Layering,
  layersIn,
  soundLawsIn,
} from "../objective/layers.ts";
import type { Goal } from "../search/goal.ts";
import type { Law } from "../search/hypothesis.ts";
import type { Work } from "../search/move.ts";
import { cheaper } from "../search/tree.ts";
import { STRATA } from "../tuning.ts";
import { type CompoundMove, type MoveContext, once } from "./context.ts";
import { descent } from "./descent.ts";
import { minHash } from "./min-hash.ts";

type LoanDetail = "find" | "sort";

const LOANS: Goal = { id: "loans", level: "revision", label: "layers of loans", words: [], promise: 0 };

const loanGoals = once((analysis: Analysis): Goal[] => {
  const wrong = [...analysis.derivation.outputs.keys()].filter((word) => analysis.residual.faults(word) > 0);
  const layers = layersIn(analysis.laws).length;
  // Laws that were fitted to a mixed list are not worth rebuilding, so these come before other detours.
  const leaf = (label: string, evidence: string, detail: LoanDetail): Goal => ({
    id: label,
    parent: LOANS.id,
    level: "revision",
    label,
    words: [],
    evidence,
    promise: analysis.cost,
    detour: true,
    detail,
  });
  if (wrong.length === 0) return [];
  return [
    LOANS,
    leaf("words that miss several changes together", String(layers), "find"),
    ...(layers > 0 ? [leaf("sort the words into their layers again", minHash(wrong, analysis), "sort")] : []),
  ];
});

/** The laws of a layer's own: those that pay on its words alone, before the laws that they share with the rest. */
function* adaptationOf(borrowing: Borrowing, analysis: Analysis, context: MoveContext): Work<Layer> {
  const { layer } = borrowing;
  const shared = soundLawsIn(analysis.laws.slice(analysis.laws.indexOf(borrowing))).map(
    (law): Law => ({ ...law, fixed: true }),
  );
  const words = new Set(layer.words);
  const start = analysis.under([...layer.laws, ...shared]).among((word) => words.has(word));
  const { laws } = yield* descent(start, { ...context, closed: shared.length, maxRules: undefined });
  return { ...layer, laws: laws.slice(0, laws.length - shared.length) };
}

/** The cascade without the laws that change inherited words to no purpose. They are at best a layer's own. */
function withoutLawsOfLoans(analysis: Analysis): Analysis {
  const loans = new Set(layersIn(analysis.laws).flatMap(({ words }) => words));
  const inherited = analysis.among((word) => !loans.has(word));
  const { laws } = analysis.laws
    .filter(
      ({ fixed }, law) => !fixed && inherited.derivation.touchedBy(law).some((word) => !loans.has(word)),
    )
    .reduce((kept, law) => {
      const rest = kept.without([kept.laws.indexOf(law)]);
      return rest.residual.bits <= kept.residual.bits ? rest : kept;
    }, inherited);
  return analysis.under(laws);
}

/** A single law that some words escape is a sporadic change, and dates nothing. */
function missesSeveralLaws(borrowing: Borrowing, analysis: Analysis): boolean {
  const missed = soundLawsIn(analysis.laws.slice(0, analysis.laws.indexOf(borrowing)));
  const { derivation } = analysis.under(missed);
  const twice = borrowing.layer.words.filter((word) => derivation.stepsOf(word).length > 1);
  return twice.length >= STRATA.recurring;
}

/** The layers with each word sorted into its own, less those that date nothing. */
function sortedLayers(analysis: Analysis, layering: Layering): Layer[] {
  const sorted = analysis.under(layering.placed(soundLawsIn(analysis.laws), layering.sorted(analysis.laws)));
  return layersIn(
    sorted.laws
      .filter(isBorrowing)
      .filter((borrowing) => borrowing.layer.name !== undefined || missesSeveralLaws(borrowing, sorted)),
  );
}

/** The layers, with one more that enters where these words do best. Its members are then whichever do best there. */
export function layersWith(suspects: ReadonlySet<number>, analysis: Analysis, layering: Layering): Layer[] {
  const words = layering.free.filter((word) => suspects.has(word));
  const known = layersIn(analysis.laws);
  if (known.length + words.length === 0) return [];
  const others = known.map((layer) => ({
    ...layer,
    words: layer.words.filter((word) => !words.includes(word)),
  }));
  const layers = words.length > 0 ? [...others, { words, laws: [] }] : known;
  return sortedLayers(analysis.under(layering.placed(soundLawsIn(analysis.laws), layers)), layering);
}

/** Finds layers of loans, and revises their words, their points of entry and the laws in turn. */
export function findLoans(layering: Layering): CompoundMove<LoanDetail> {
  const withLayers = (analysis: Analysis, layers: readonly Layer[]) =>
    analysis.under(layering.placed(soundLawsIn(analysis.laws), layers));

  function* resorted(given: Analysis, context: MoveContext): Work<Analysis> {
    const analysis = withoutLawsOfLoans(given);
    const layers: Layer[] = [];
    for (const borrowing of analysis.laws.filter(isBorrowing))
      layers.push(yield* adaptationOf(borrowing, analysis, context));
    return withLayers(analysis, sortedLayers(withLayers(analysis, layers), layering));
  }

  /** The laws, fitted again with the conservative words as a layer and without those that could be of either kind. */
  function* withNewLayer(analysis: Analysis, context: MoveContext): Work<Analysis | undefined> {
    const layers = layersIn(analysis.laws);
    const taken = new Set(layers.flatMap(({ words }) => words));
    const words = layering.free.filter((word) => !taken.has(word));
    const chances = conservativeChances(analysis.residual, words);
    const certainty = (at: number) => Math.abs(chances[at]! - 0.5);
    const ranked = [...words.keys()].sort((a, b) => certainty(a) - certainty(b));
    const unsure = new Set(ranked.slice(0, STRATA.unsure * words.length).map((at) => words[at]!));
    const layer = { words: words.filter((word, at) => chances[at]! > 0.5 && !unsure.has(word)), laws: [] };
    if (layer.words.length < STRATA.recurring) return undefined;
    const sample = withLayers(analysis, [...layers, layer]).among((word) => !unsure.has(word));
    return analysis.under((yield* descent(sample, context, { budget: STRATA.budget })).laws);
  }

  return {
    name: "find_loans",
    description:
      "Looks for a layer of words that missed the first laws together, or sorts the words into layers again.",
    goals: loanGoals,
    *draft(detail, given, context) {
      let analysis = detail === "find" ? yield* withNewLayer(given, context) : given;
      let settled: Analysis | undefined;
      while (analysis) {
        const sorted = yield* resorted(analysis, context);
        if (layersIn(sorted.laws).length === 0) return settled ?? (detail === "sort" ? sorted : undefined);
        analysis = yield* descent(sorted, context, { settled, budget: STRATA.budget });
        if (settled && !cheaper(analysis, settled)) break;
        // Each round gains less than the last, so one that is still further behind than it gained is given up.
        const gained = (settled ?? sorted).cost - analysis.cost;
        settled = analysis;
        if (analysis.cost - given.cost > gained) break;
      }
      return settled;
    },
  };
}
