import type { FeatureSpec } from "../../src/phonology/features.ts";

/** `-son +voice` as a specification. */
export const spec = (text: string): FeatureSpec =>
  Object.fromEntries(text.split(" ").map((value) => [value.slice(1), value[0] === "+"]));

export const sounds = (text: string) => text.normalize("NFC").split(" ");
