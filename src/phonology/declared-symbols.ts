import type { FeatureSpec } from "./feature-vector.ts";
import { FEATURES } from "./feature-vector.ts";
import type { Segment } from "./word.ts";

// A symbol to which the user gave features carries them in its segment, as in R⟦SON&¬NASAL⟧. So the features
// of a segment never depend on which list is being read. A list's letters turn it back into R.

/** The features after a symbol, as the source of a regular expression. */
export const DECLARATION = "⟦[A-Z¬&]*⟧";

const DECLARED = new RegExp(DECLARATION, "u");

export function declaredSegment(symbol: string, features: FeatureSpec): Segment {
  const named = FEATURES.filter((name) => features[name] !== undefined);
  return `${symbol}⟦${named.map((name) => (features[name] ? "" : "¬") + name.toUpperCase()).join("&")}⟧`;
}

/** Undefined for a segment that declares none. */
export function declaredFeatures(segment: Segment): FeatureSpec | undefined {
  const values =
    DECLARED.exec(segment)?.[0]
      .toLowerCase()
      .match(/¬?[a-z]+/gu) ?? undefined;
  return (
    values && Object.fromEntries(values.map((value) => [value.replace("¬", ""), !value.startsWith("¬")]))
  );
}
