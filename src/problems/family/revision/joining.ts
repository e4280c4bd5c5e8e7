import { remember } from "../../../remember.ts";
import type { Work } from "../../../search/move.ts";
import { FAMILY } from "../../../tuning.ts";
import { ABSENT, GAP } from "../comparison/sounds.ts";
import type { Layer } from "../model/aligned-sets.ts";
import { changesIn, outcomesOf } from "../model/changes.ts";
import { FEWEST } from "../model/environments.ts";
import type { FamilyModel, Lineage } from "../model/family-model.ts";
import { History } from "../model/history.ts";
import type { Tree } from "../tree.ts";
import type { Constraint } from "./constraint.ts";

/** The language from which two others would descend: it has the changes that they share, where that saves bits. */
export function commonLayer(model: FamilyModel, above: Layer, a: Layer, b: Layer): Layer {
  const [first, second] = [model.changesBetween(above, a), model.changesBetween(above, b)];
  const layer = above.map((from, column) => {
    if (a[column] === ABSENT && b[column] === ABSENT) return ABSENT;
    if (from < GAP) return from;
    const x = a[column] === ABSENT ? first.at(from, column).usual : a[column]!;
    const y = b[column] === ABSENT ? second.at(from, column).usual : b[column]!;
    return x === y ? x : from;
  });
  const bitsOf = (from: number, upper: Layer, lower: Layer) =>
    outcomesOf(model, from, upper, lower, first.around).bits;
  for (const { from, to, columns } of changesIn(above, layer)) {
    const bits = () =>
      [a, b].reduce(
        (sum, child) => sum + bitsOf(from, layer, child) + bitsOf(to, layer, child),
        bitsOf(from, above, layer),
      );
    const shared = columns.length >= FEWEST ? bits() : 0;
    for (const column of columns) layer[column] = from;
    if (columns.length >= FEWEST ? shared < bits() : a[columns[0]!] === b[columns[0]!])
      for (const column of columns) layer[column] = to;
  }
  return layer;
}

/** How far two daughters are from each other, in sounds and in words, as bits a place. */
function distance({ sets, prices }: FamilyModel, a: number, b: number): number {
  const [left, right] = [sets.layers[a]!, sets.layers[b]!];
  let [bits, places] = [FAMILY.condition, 1];
  for (let column = 0; column < left.length; column++) {
    const [x, y] = [left[column]!, right[column]!];
    if (x < GAP || y < GAP || (x === GAP && y === GAP)) continue;
    if (x !== y) bits += Math.min(prices.ofChange(x, y), prices.ofChange(y, x));
    places++;
  }
  let [shared, words] = [1, 2];
  for (let set = 0; set < sets.count; set++) {
    if (sets.isUnknown([a], set) || sets.isUnknown([b], set)) continue;
    const having = Number(sets.has(left, set)) + Number(sets.has(right, set));
    if (having === 2) shared += 2;
    words += having;
  }
  return bits / places - FAMILY.lexical * Math.log2(shared / words);
}

/** A language or a group while the tree is built. */
interface Group extends Lineage {
  readonly tree: Tree;
  /** Its distance from each group that was made before it. */
  readonly distances: Map<Group, number>;
}

const between = (a: Group, b: Group) => a.distances.get(b) ?? b.distances.get(a) ?? 0;

/** Only this many of the nearest pairs are weighed for each join. */
const PAIRS = 6;

/**
 * A binary tree for an ancestor's daughters. The two groups that are nearest, and whose common changes save most, are
 * joined again and again. Nearness is the criterion of neighbour joining (Saitou and Nei 1987), which allows for two
 * languages that change fast sharing many changes by chance. The words that they lack count too.
 */
export function* joinedUp(model: FamilyModel, root: Layer, constraint: Constraint): Work<History> {
  const { sets } = model;
  const daughters = sets.layers.slice(0, sets.daughters);
  const places = daughters.reduce((sum, layer) => sum + layer.filter((sound) => sound > GAP).length, 0);
  const layers = new Map<string, Layer>();
  const joins = new Map<string, { layer: Layer; saving: number }>();
  const joinOf = (a: Group, b: Group, languages: readonly number[]) =>
    remember(joins, languages.join(), () => {
      const layer = commonLayer(model, root, a.layer, b.layer);
      const from = (above: Layer) =>
        model.changesBetween(above, a.layer).bits + model.changesBetween(above, b.layer).bits;
      const sisters = { layer: root, languages: [-1] };
      const vocabulary = (...lineages: Lineage[]) => model.vocabularyBits(lineages);
      const losses = vocabulary(sisters, a, b) - vocabulary(sisters, { layer, languages }) - vocabulary(a, b);
      return {
        layer,
        saving: from(root) - from(layer) - model.changesBetween(root, layer).bits + losses,
      };
    });

  let groups: Group[] = [];
  for (const [language, layer] of daughters.entries())
    groups.push({
      languages: [language],
      tree: language,
      layer,
      distances: new Map(
        groups.map((other, at) => [other, (distance(model, language, at) * places) / daughters.length]),
      ),
    });
  while (groups.length > 2) {
    const far = new Map(groups.map((a) => [a, groups.reduce((sum, b) => sum + between(a, b), 0)]));
    const { a, b, languages, layer } = groups
      .flatMap((b, at) =>
        groups.slice(0, at).map((a) => ({
          a,
          b,
          languages: [...a.languages, ...b.languages].sort((x, y) => x - y),
          nearness: (far.get(a)! + far.get(b)!) / (groups.length - 2) - between(a, b),
        })),
      )
      .filter(({ languages }) => constraint.allows(languages))
      .sort((x, y) => y.nearness - x.nearness)
      .slice(0, PAIRS)
      .map((pair) => {
        const { layer, saving } = joinOf(pair.a, pair.b, pair.languages);
        return { ...pair, layer, worth: saving + FAMILY.nearness * pair.nearness };
      })
      .reduce((best, other) => (other.worth > best.worth ? other : best));
    groups = groups.filter((other) => other !== a && other !== b);
    const distances = groups.map(
      (other) => [other, (between(a, other) + between(b, other) - between(a, b)) / 2] as const,
    );
    groups.push({ languages, tree: [a.tree, b.tree], layer, distances: new Map(distances) });
    layers.set(languages.join(), layer);
    yield;
  }
  return new History(
    model,
    groups.map(({ tree }) => tree),
    ({ id }) => layers.get(id) ?? root,
  );
}
