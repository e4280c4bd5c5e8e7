import { FAMILY } from "../../../tuning.ts";
import type { AlignedSets } from "./aligned-sets.ts";
import { ABSENT, GAP } from "./sounds.ts";

const known = new WeakMap<AlignedSets, number[][]>();

function distance(sets: AlignedSets, a: number, b: number): number {
  const [left, right] = [sets.layers[a]!, sets.layers[b]!];
  let [nats, places] = [FAMILY.change, 1];
  for (let column = 0; column < left.length; column++) {
    const [x, y] = [left[column]!, right[column]!];
    if (x === ABSENT || y === ABSENT || (x === GAP && y === GAP)) continue;
    nats += sets.environments.costBetween(x, y);
    places++;
  }
  let [shared, words] = [1, 2];
  for (let set = 0; set < sets.count; set++) {
    if (sets.isUnknown([a], set) || sets.isUnknown([b], set)) continue;
    const having = Number(sets.has(left, set)) + Number(sets.has(right, set));
    if (having === 2) shared += 2;
    words += having;
  }
  return nats / places - FAMILY.vocabulary * Math.log(shared / words);
}

/** How far each daughter is from each other, in sounds and in words, as nats over a list of the usual length. */
export function distancesIn(sets: AlignedSets): readonly (readonly number[])[] {
  if (!known.has(sets)) {
    const daughters = sets.layers.slice(0, sets.daughters);
    const places = daughters.reduce(
      (sum, layer) => sum + layer.filter((sound) => sound !== ABSENT).length,
      0,
    );
    known.set(
      sets,
      daughters.map((_, a) =>
        daughters.map((_, b) => (a === b ? 0 : (distance(sets, a, b) * places) / daughters.length)),
      ),
    );
  }
  return known.get(sets)!;
}
