import { NotationError } from "../notation-error.ts";
import { FEATURES, type Feature, type FeatureSpec } from "./features.ts";
import type { Role } from "./syllables.ts";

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
  /[\s,;]*(?:(?:([+\-−–])|(?=[α-ω@])) *([α-ω]'*|@)? *([a-z][a-z_.]*(?: (?:tone|glottis|release|rel)\b)?)|[^\s,;]+)/giuy;

/** `[αvoice, -βround]` is `{voice: "α", round: "-β"}`. All the places that name a variable agree in its value. */
export type Variables = { readonly [feature in Feature]?: string };

/** What a place may ask of its segment besides its sound. */
export interface Qualifiers {
  /** `[+onset]` or `[+coda]`. */
  readonly role?: Role;
  readonly variables?: Variables;
}

/** What stands between square brackets. */
export interface Matrix extends Qualifiers {
  readonly features: FeatureSpec;
  /** The α of `αplace`. */
  readonly place?: string;
}

/** In the order of the feature table, so that equal matrices print alike. */
export function printMatrix(
  features: FeatureSpec,
  { variables = {}, role, place }: Omit<Matrix, "features"> = {},
): string {
  const items = [
    ...FEATURES.flatMap((name) => (features[name] === undefined ? [] : (features[name] ? "+" : "-") + name)),
    ...FEATURES.flatMap((name) => (variables[name] ? variables[name] + name : [])),
    ...(place ? [`${place}place`] : []),
    ...(role ? [`+${role}`] : []),
  ];
  return `[${items.join(", ")}]`;
}

/** Reads `[+nas, -voice, αround, +coda]`. */
export function parseMatrix(line: string, token: { readonly text: string; readonly index: number }): Matrix {
  const features: { [Name in Feature]?: boolean } = {};
  const variables: { [Name in Feature]?: string } = {};
  const more: { role?: Role; place?: string } = {};
  for (const match of token.text.slice(1, -1).matchAll(ITEM)) {
    const [item, sign = "+", greek, typed] = match;
    const fail = (reason: string) =>
      new NotationError(reason, line, token.index + 1 + match.index + item.search(/[^\s,;]/));
    if (!typed) throw fail("expected a feature with +, - or a variable, as in [+voice] or [αvoice]");
    const name = typed.toLowerCase().replace(/[ _.]/g, "");
    const variable = greek === "@" ? "α" : greek;
    const feature = NAMES.get(name);
    if (name === "place" && variable && sign === "+") more.place = variable;
    else if (name === "onset" || name === "coda") {
      if (variable || sign !== "+" || more.role) throw fail("a consonant is either [+onset] or [+coda]");
      more.role = name;
    } else if (!feature) throw fail(`no feature is called ${typed}. The features are ${FEATURES.join(", ")}`);
    else if (variable) variables[feature] = sign === "+" ? variable : `-${variable}`;
    else if (features[feature] === (sign !== "+")) throw fail(`${feature} cannot be both + and -`);
    else features[feature] = sign === "+";
  }
  return { features, ...(Object.keys(variables).length > 0 && { variables }), ...more };
}
