import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** The items in a random order in which heavier ones tend to come first (Efraimidis and Spirakis). */
export function weightedOrder<T>(items: readonly T[], weight: (item: T) => number, seed: number): T[] {
  const generator = mersenne(seed);
  return items
    .map((item) => ({ item, key: Math.log(uniformFloat64(generator)) / Math.max(weight(item), 1e-9) }))
    .sort((a, b) => b.key - a.key)
    .map(({ item }) => item);
}

/** A seed for one place in a run. Nothing is carried from step to step, so a checkpoint needs only these. */
export const seedFor = (...parts: number[]): number =>
  parts.reduce((seed, part) => (Math.imul(seed, 1_000_003) + part) | 0, 17);

/** At most `size` items, spread evenly. */
export const evenSample = <T>(items: readonly T[], size: number): T[] =>
  Array.from(
    { length: Math.min(size, items.length) },
    (_, i) => items[Math.floor(i * Math.max(1, items.length / size))]!,
  );

/** Numbers from 0 up to 1 that follow from a seed. */
export function randomFrom(seed: number): () => number {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  return () => uniformFloat64(generator);
}

/** At most `size` items, taken at random and left in their order. */
export function sampleOf<T>(items: readonly T[], size: number, random: () => number): readonly T[] {
  if (items.length <= size) return items;
  const taken: T[] = [];
  for (let at = 0; taken.length < size; at++)
    if (random() * (items.length - at) < size - taken.length) taken.push(items[at]!);
  return taken;
}
