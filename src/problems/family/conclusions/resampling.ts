import { randomFrom } from "../../../random.ts";
import { remember } from "../../../remember.ts";
import { ABSENT, GAP } from "../comparison/sounds.ts";
import { END, type Layer } from "../model/aligned-sets.ts";
import { Ancestor } from "../model/ancestor.ts";
import type { Changes } from "../model/changes.ts";
import type { History } from "../model/history.ts";

const SAMPLES = 1000;

/** Neighbouring trees have most of their branches in common. */
const ofBranches = new WeakMap<Changes, Float64Array>();

function bitsOnBranch(changes: Changes): Float64Array {
  const { above, below } = changes;
  const bits = new Float64Array(below.length);
  const columns = [...below.keys()].filter(
    (column) => below[column]! >= GAP && above[column]! + below[column]! > GAP,
  );
  const left = changes.outcomes.map((_, from) => ({ bits: changes.bitsOf(from), places: 0 }));
  for (const column of columns) {
    const own = changes.at(above[column]!, column).shareOf(below[column]!);
    bits[column]! += own;
    left[above[column]!]!.bits -= own;
    left[above[column]!]!.places++;
  }
  for (const column of columns) bits[column]! += left[above[column]!]!.bits / left[above[column]!]!.places;
  return bits;
}

/** A history's bits, but for those of its vocabulary, shared out among the columns that they are spent on. */
export function bitsByColumn(history: History): Float64Array {
  const { model, root, nodes } = history;
  const bits = Float64Array.from(root, (sound, column) =>
    sound >= GAP ? model.dissentBits(column, sound) : 0,
  );
  new Ancestor(root, model.kinds, model.prices.rarities, (column, chance) => {
    bits[root[column] === END ? column - 1 : column]! -= Math.log2(chance);
  });
  for (let at = 1; at < nodes.length; at++) {
    const changes = history.changesTo(at);
    const own = remember(ofBranches, changes, () => bitsOnBranch(changes));
    for (let column = 0; column < bits.length; column++) bits[column]! += own[column]!;
  }
  return bits;
}

/**
 * What a rival costs more than a history, by the proto-sound that `root` has in each column, and under ABSENT for the
 * words that are lost. These are the units of evidence: one change in fifty words happened once, and not fifty times.
 */
export function gapsBySound(history: History, rival: History, root: Layer): Map<number, number> {
  const [own, other] = [bitsByColumn(history), bitsByColumn(rival)];
  const gaps = new Map([[ABSENT, rival.vocabularyBits - history.vocabularyBits]]);
  for (const [column, sound] of root.entries())
    if (sound >= GAP) gaps.set(sound, (gaps.get(sound) ?? 0) + other[column]! - own[column]!);
  return gaps;
}

/** The bootstrap: the share of samples of the units in which each of some rivals costs more by over `margin`. */
export function shareOfWins(rivals: readonly ReadonlyMap<number, number>[], margin: number): number {
  const units = [...rivals[0]!.keys()];
  const random = randomFrom(units.length);
  let wins = 0;
  for (let nth = 0; nth < SAMPLES; nth++) {
    const sample = units.map(() => units[Math.floor(random() * units.length)]!);
    if (rivals.every((gaps) => sample.reduce((sum, unit) => sum + gaps.get(unit)!, 0) > margin)) wins++;
  }
  return wins / SAMPLES;
}
