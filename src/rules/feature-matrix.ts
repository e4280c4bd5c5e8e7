import { FEATURES, type Feature, type FeatureSpec } from "../phonology/features.ts";
import { NotationError } from "./notation-error.ts";
import type { Token } from "./tokens.ts";

/** What the textbooks also call each feature. */
const OTHER_NAMES: { readonly [Name in Feature]?: string } = {
  syl: "syll syllabic vowel",
  nasal: "nas",
  son: "sonorant",
  voice: "voi voiced vcd",
  cont: "continuant",
  high: "hi",
  low: "lo",
  back: "bk",
  round: "rounded rnd rd",
  stress: "stressed stres",
  labial: "lab",
  coronal: "cor",
  dorsal: "dor dors",
  cons: "consonantal",
  strident: "strid sibilant",
  lateral: "lat",
  aspirated: "asp sg spread spreadglottis",
  palatalized: "palatalised",
  anterior: "ant",
  tense: "atr",
  approx: "approximant",
  delrel: "delayedrelease affricate",
  primary: "prim",
  glottalized: "glottalised cg constricted constrictedglottis",
};

const NAMES = new Map(
  FEATURES.flatMap((feature) =>
    [feature, ...(OTHER_NAMES[feature]?.split(" ") ?? [])].map((name) => [name, feature] as const),
  ),
);

const ITEM =
  /[\s,;]*(?:([+\-−–]) *([a-z][a-z_.]*(?: (?:tone|glottis|release|rel)\b)?)|([α-ω]'*|@) *place\b|([^\s,;]+))/giuy;

/** In the order of the feature table, so that equal matrices print alike. */
export function printMatrix(features: FeatureSpec): string {
  const named = FEATURES.filter((feature) => features[feature] !== undefined);
  return `[${named.map((feature) => (features[feature] ? "+" : "-") + feature).join(", ")}]`;
}

/** `[+nas, -voice]`, with the α of an `αplace` among them. */
export function parseMatrix(line: string, token: Token): { features: FeatureSpec; variable?: string } {
  const features: { [Name in Feature]?: boolean } = {};
  let variable: string | undefined;
  for (const match of token.text.slice(1, -1).matchAll(ITEM)) {
    const [item, sign, name, greek] = match;
    const fail = (reason: string) =>
      new NotationError(reason, line, token.index + 1 + match.index + item.search(/[^\s,;]/));
    if (greek) variable = greek;
    else if (/^[α-ω]/u.test(match[4] ?? ""))
      throw fail("only place takes a variable; write one law for + and one for -");
    else if (!name) throw fail("expected a feature with + or -, as in [+voice], or αplace");
    else {
      const feature = NAMES.get(name.toLowerCase().replace(/[ _.]/g, ""));
      if (!feature) throw fail(`no feature is called ${name}. The features are ${FEATURES.join(", ")}`);
      if (features[feature] === (sign !== "+")) throw fail(`${feature} cannot be both + and -`);
      features[feature] = sign === "+";
    }
  }
  return { features, variable };
}
