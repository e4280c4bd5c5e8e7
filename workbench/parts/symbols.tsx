const NOTATION = [
  "∅",
  ">",
  "/",
  "_",
  "#",
  "!",
  "{",
  "}",
  "[",
  "]",
  "σ",
  "α",
  "ᵢ",
  "ˈ",
  "ː",
  "ʰ",
  "ʲ",
  "ʷ",
  "ʼ",
  "\u0303",
  "\u0361",
];

/** Letters of the IPA, by the key that they are most like. In the editor, a backslash and that key offers them. */
export const IPA_BY_KEY: Readonly<Record<string, string>> = {
  a: "ɑæɐɒʌ",
  b: "βɓʙ",
  c: "çɕ",
  d: "ðɖɗ",
  e: "əɛɜɘ",
  f: "ɸ",
  g: "ɡɣɢɠ",
  h: "ħɦɥ",
  i: "ɪɨ",
  j: "ɟʝ",
  l: "ɬɮʎɭɫ",
  m: "ɱɯ",
  n: "ŋɲɳɴ",
  o: "ɔøœɵɤ",
  q: "ʔʕ",
  r: "ɾɹʁʀɽɻ",
  s: "ʃʂ",
  t: "θʈ",
  u: "ʊʉɯ",
  v: "ʋ",
  w: "ʍɰ",
  x: "χ",
  y: "ʏ",
  z: "ʒʐʑ",
  0: "∅",
  ":": "ː",
  "'": "ˈˌʼ",
};

/** Keys for what a keyboard lacks. They type into whatever field has the focus, and leave the focus there. */
export function Symbols() {
  const letters = [...new Set(Object.values(IPA_BY_KEY).join(""))].filter(
    (letter) => !NOTATION.includes(letter),
  );
  const key = (symbol: string) => (
    <button
      key={symbol}
      type="button"
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => document.execCommand("insertText", false, symbol)}
    >
      {/\p{M}/u.test(symbol) ? `◌${symbol}` : symbol}
    </button>
  );
  return (
    <details class="symbols">
      <summary>IPA keys</summary>
      <div>{[...NOTATION, ...letters].map(key)}</div>
      <p class="quiet">Among the laws, type \ and a like letter: \n offers ŋ, and \0 gives ∅.</p>
    </details>
  );
}
