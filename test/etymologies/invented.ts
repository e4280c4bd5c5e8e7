import { randomFrom } from "../../src/random.ts";

/** Distinct words of three or four open syllables. */
export function inventedWords(count: number, seed: number): string[] {
  const random = randomFrom(seed);
  const one = (sounds: string) => sounds[Math.floor(random() * sounds.length)];
  const syllable = () => one("ptkmnslfwh") + one("aeiou");
  const words = new Set<string>();
  while (words.size < count)
    words.add(syllable() + syllable() + syllable() + (random() < 0.3 ? syllable() : ""));
  return [...words];
}

export const LAWS = ["k > ʔ", "t > k", "h > ∅"];
export const reflexOf = (word: string) => word.replaceAll("k", "ʔ").replaceAll("t", "k").replaceAll("h", "");
