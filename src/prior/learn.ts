import { featureBits } from "../objective/familiarity.ts";
import { Grammar } from "../objective/grammar.ts";
import { PriceList } from "../objective/price.ts";
import { printMatrix } from "../rules/feature-matrix.ts";
import type { Neighbour, Rule } from "../rules/rule.ts";
import { soundsOfTarget } from "../rules/rule.ts";
import { anatomyOf, bitsCovered, shapesOf } from "./anatomy.ts";
import { type Fragment, MOST_FRAGMENTS, PRIOR_FORMAT, type Prior, printShape, type Shape } from "./prior.ts";

/** What one language does twice may be its own quirk. */
const LEAST_RUNS = 2;

/** The bits that a fragment must save. */
const LEAST_WORTH = 2;

const rounded = (bits: number) => Math.round(bits * 100) / 100;

/** As if so many more had been seen, all different, so that a few runs cannot make anything very cheap. */
const UNSEEN = 10;

const bitsToName = (seen: number, among: number) => rounded(Math.log2((among + UNSEEN) / seen));

function classesIn({ target, left, right }: Rule): Neighbour[] {
  const sounds = [...target.flatMap(soundsOfTarget), ...[...left, ...right].flatMap(({ anyOf }) => anyOf)];
  return sounds.filter(({ kind }) => kind === "class");
}

/** The classes that their frequency makes cheaper than their features do. */
function learnClasses(cascades: readonly (readonly Rule[])[], prices: PriceList): Prior["classes"] {
  const found = new Map<string, { plain: number; runs: Set<number> }>();
  for (const [run, rules] of cascades.entries())
    for (const sound of rules.flatMap(classesIn)) {
      if (sound.kind !== "class" || featureBits(sound.features) === 0) continue;
      const matrix = printMatrix(sound.features);
      if (!found.has(matrix)) found.set(matrix, { plain: prices.ofSounds([sound]), runs: new Set() });
      found.get(matrix)!.runs.add(run);
    }
  const total = [...found.values()].reduce((sum, { runs }) => sum + runs.size, 0);
  return [...found]
    .flatMap(([matrix, { plain, runs }]) => {
      // Half of all probability stays with the sounds that are spelled out.
      const bits = rounded(1 + bitsToName(runs.size, total));
      return runs.size >= LEAST_RUNS && bits < plain ? { matrix, runs: runs.size, bits } : [];
    })
    .sort((a, b) => b.runs - a.runs || (a.matrix < b.matrix ? -1 : 1))
    .slice(0, MOST_FRAGMENTS);
}

interface Use {
  readonly run: number;
  readonly law: number;
  /** The bits of the law that the shape stands for. */
  readonly covered: number;
}

/**
 * What a shape would take off the description of all laws, beyond what they have `saved` already. One run spells
 * it out, and the others name it. Each run counts once, so that a long cascade does not outvote the rest.
 */
function worthOf(uses: readonly Use[], saved: readonly number[], laws: number) {
  const runs = new Set(uses.map(({ run }) => run)).size;
  const bits = bitsToName(runs, laws);
  const gains = new Map<number, number>();
  for (const { run, law, covered } of uses)
    gains.set(run, Math.max(gains.get(run) ?? 0, covered - bits - saved[law]!));
  const [, ...named] = [...gains.values()].sort((a, b) => b - a);
  return { runs, bits, worth: named.reduce((sum, gain) => sum + gain, 0) };
}

/** One part alone says nothing of what goes with what. */
const partsOf = ({ target, change, left, right }: Shape) =>
  [target, change, ...left, ...right].filter((part) => part !== undefined).length;

/** Takes the shape that shortens the laws most, again and again, for as long as one does. */
function learnFragments(cascades: readonly (readonly Rule[])[], prices: PriceList): Fragment[] {
  const laws = cascades.flatMap((rules, run) =>
    rules.map((rule) => ({ run, anatomy: anatomyOf(rule, prices) })),
  );
  const shapes = new Map<string, { shape: Shape; uses: Use[] }>();
  for (const [law, { run, anatomy }] of laws.entries())
    for (const shape of shapesOf(anatomy).filter((each) => partsOf(each) > 1)) {
      const name = printShape(shape);
      if (!shapes.has(name)) shapes.set(name, { shape, uses: [] });
      shapes.get(name)!.uses.push({ run, law, covered: bitsCovered(shape, anatomy)! });
    }
  const saved = laws.map(() => 0);
  const fragments: Fragment[] = [];
  let candidates = [...shapes.keys()].sort().map((name) => shapes.get(name)!);
  while (fragments.length < MOST_FRAGMENTS) {
    const paying = candidates
      .map((candidate) => ({ ...candidate, ...worthOf(candidate.uses, saved, laws.length) }))
      .filter(({ worth }) => worth >= LEAST_WORTH)
      .sort((a, b) => rounded(b.worth) - rounded(a.worth));
    const best = paying.shift();
    if (!best) break;
    for (const { law, covered } of best.uses) saved[law] = Math.max(saved[law]!, covered - best.bits);
    fragments.push({ ...best.shape, runs: best.runs, bits: best.bits });
    candidates = paying;
  }
  return fragments;
}

/** The classes and fragments that recur in some cascades, each of another language. */
export function priorFor(cascades: readonly (readonly Rule[])[]): Prior {
  const empty: Prior = {
    format: PRIOR_FORMAT,
    runs: cascades.length,
    laws: cascades.flat().length,
    fragments: [],
    classes: [],
  };
  const pricesUnder = (prior: Prior) => new PriceList(Grammar.parse({ prior }));
  const withClasses = { ...empty, classes: learnClasses(cascades, pricesUnder(empty)) };
  return { ...withClasses, fragments: learnFragments(cascades, pricesUnder(withClasses)) };
}
