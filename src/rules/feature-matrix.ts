import { FEATURES, type FeatureSpec } from "../phonology/features.ts";
import { NotationError } from "./notation-error.ts";
import type { Token } from "./tokens.ts";

type Feature = (typeof FEATURES)[number];

const ITEM = /[\s,;]*(?:([+\-−–]) *([\p{L}\d]+)|([α-ω]'*|@) *place\b|([^\s,;]+))/giuy;

/** In the order of the feature table, so that equal matrices print alike. */
export function printMatrix(features: FeatureSpec): string {
  const named = FEATURES.filter((feature) => features[feature] !== undefined);
  return `[${named.map((feature) => (features[feature] ? "+" : "-") + feature).join(", ")}]`;
}

export const featureNamed = (name: string): Feature | undefined =>
  FEATURES.find((feature) => feature.toLowerCase() === name.toLowerCase());

/** `[+nas, -voice]`, with the α of an `αplace` among them. */
export function parseMatrix(line: string, token: Token): { features: FeatureSpec; variable?: string } {
  const features: { [Name in Feature]?: boolean } = {};
  let variable: string | undefined;
  for (const match of token.text.slice(1, -1).matchAll(ITEM)) {
    const [item, sign, name, greek] = match;
    const fail = (reason: string) =>
      new NotationError(reason, line, token.index + 1 + match.index + item.search(/[^\s,;]/));
    if (greek) variable = greek;
    else if (!name) throw fail("expected a feature with + or -, as in [+voice], or αplace");
    else {
      const feature = featureNamed(name);
      if (!feature) throw fail(`no feature is called ${name}. The features are ${FEATURES.join(", ")}`);
      if (features[feature] === (sign !== "+")) throw fail(`${feature} cannot be both + and -`);
      features[feature] = sign === "+";
    }
  }
  return { features, variable };
}
