import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";
import { weightedOrder } from "../random.ts";

/** A seeded stream of random choices. */
export class Dice {
  private readonly generator;

  constructor(seed: number) {
    this.generator = mersenne(seed);
  }

  /** Both ends are included. */
  between(least: number, most: number): number {
    return uniformInt(this.generator, least, most);
  }

  chance(probability: number): boolean {
    return uniformFloat64(this.generator) < probability;
  }

  /** From the standard normal distribution (Box and Muller). */
  gaussian(): number {
    const radius = Math.sqrt(-2 * Math.log(1 - uniformFloat64(this.generator)));
    return radius * Math.cos(2 * Math.PI * uniformFloat64(this.generator));
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)]!;
  }

  /** The probabilities add up to 1. */
  weighted<T>(choices: readonly (readonly [T, number])[]): T {
    let left = uniformFloat64(this.generator);
    for (const [choice, probability] of choices) {
      left -= probability;
      if (left < 0) return choice;
    }
    return choices.at(-1)![0];
  }

  /** Without replacement, in random order. By default all of the items. */
  sample<T>(items: readonly T[], size = items.length): T[] {
    return weightedOrder(items, () => 1, this.between(0, 2 ** 31 - 1)).slice(0, size);
  }
}

export const times = <T>(count: number, make: () => T): T[] => Array.from({ length: count }, make);
