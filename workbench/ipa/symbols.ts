/** Symbols by the key that they are most like. A backslash and that key offers them. */
export const SYMBOLS_BY_KEY: Readonly<Record<string, string>> = {
  a: "ɑæɐɒʌα",
  b: "βɓʙ",
  c: "çɕ",
  d: "ðɖɗ",
  e: "əɛɜɘ",
  f: "ɸ",
  g: "ɡɣɢɠˠ",
  h: "ʰħɦɥʱ",
  i: "ɪɨᵢ",
  j: "ʲɟʝ",
  l: "ɬɮʎɭɫ",
  m: "ɱɯ",
  n: "ŋɲɳɴⁿ",
  o: "ɔøœɵɤ",
  q: "ʔʕˤ",
  r: "ɾɹʁʀɽɻ",
  s: "ʃʂσ",
  t: "θʈ",
  u: "ʊʉɯ",
  v: "ʋ",
  w: "ʷʍɰ",
  x: "χ",
  y: "ʏ",
  z: "ʒʐʑ",
  0: "∅",
  ":": "ː",
  "?": "ʔ",
  "'": "ˈˌʼ",
  _: "\u0361",
  "~": "\u0303",
  ",": "\u0329\u032f\u0325\u032a",
  "^": "\u0301\u0300\u0304\u0302\u030c",
  "|": "˥˦˧˨˩",
};

const all = [...new Set(Object.values(SYMBOLS_BY_KEY).join(""))];
const NOTATION = [..."∅>/_#!{}[]σαᵢ"];
const isMark = (symbol: string) => !/\p{Ll}|\p{Lo}/u.test(symbol);
const others = all.filter((symbol) => !NOTATION.includes(symbol));

export const KEY_GROUPS: Readonly<Record<string, readonly string[]>> = {
  Letters: others.filter((symbol) => !isMark(symbol)),
  Marks: others.filter(isMark),
  Notation: NOTATION,
};

/** How to type a symbol without the mouse. */
export const shortcutFor = (symbol: string) =>
  Object.keys(SYMBOLS_BY_KEY)
    .filter((key) => SYMBOLS_BY_KEY[key]!.includes(symbol))
    .map((key) => `\\${key}`)
    .join(" or ");

/** A combining mark is shown on a dotted circle. */
export const shown = (symbol: string) =>
  symbol === "\u0361" ? "◌\u0361◌" : /\p{M}/u.test(symbol) ? `◌${symbol}` : symbol;
