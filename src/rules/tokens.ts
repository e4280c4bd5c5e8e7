import { NotationError } from "./notation-error.ts";

/** The indexes of `Vᵢ`. Digits are left to proto-phonemes such as h₁. */
export const INDEXES = "ᵢⱼₖₗₘₙₚₛₜ";

const RESERVED = String.raw`\s;>→⟶⇒/_#+{}(),*₀"“”$=∅Ø\[\]${INDEXES}`;

const PATTERNS = {
  space: String.raw`[\s\p{Cf}]+|;[^]*`,
  arrow: "-{0,2}>|=>|[→⟶⇒]",
  focus: "_+",
  matrix: String.raw`\[[^\[\]]*\]`,
  quoted: String.raw`"(?:[^"\\]|\\[^])*"|“[^“”]*”`,
  reference: String.raw`\$\d+`,
  index: String.raw`[${INDEXES}]+|=\w|(?<=[CV\]}])[₁-₉]`,
  star: String.raw`[*₀]|(?<=[CV\])}])0(?!\d)`,
  nothing: String.raw`[∅Ø]|0(?!\d)`,
  class: "ˈ?(?:[CV]\u0303?|Ṽ)[ː:]?",
  mark: "[/#+{}(),]",
  sounds: `(?:(?!-{1,2}>|ˈ?[CVṼ])[^${RESERVED}])+`,
};

type Kind = keyof typeof PATTERNS;
const KINDS = Object.keys(PATTERNS) as Kind[];
const TOKEN = new RegExp(KINDS.map((kind) => `(${PATTERNS[kind]})`).join("|"), "uy");

/** Text in quotes, with escapes for what a file could not hold or an editor would not show. */
export const quoted = (text: string): string =>
  JSON.stringify(text).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\ufffd]/gu, (character) =>
    character
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join(""),
  );

export interface Token {
  readonly kind: Exclude<Kind, "space"> | "end";
  readonly text: string;
  readonly index: number;
  /** Whether it follows the last token with no space between. */
  readonly glued: boolean;
}

const UNMATCHED: Record<string, string> = {
  "[": "this [ is never closed",
  '"': "this quotation mark is never closed",
  "“": "this quotation mark is never closed",
  $: "$ needs the number of a place in the target, as in $1",
};

/** The tokens of a line up to its comment, and then one of the kind "end". */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  let end = 0;
  for (let index = 0; index < text.length; ) {
    TOKEN.lastIndex = index;
    const match = TOKEN.exec(text);
    if (!match) {
      const character = text[index]!;
      const reason = UNMATCHED[character] ?? `unexpected ${character}; if it is a sound, put it in quotes`;
      throw new NotationError(reason, text, index);
    }
    const kind = KINDS.find((_, group) => match[group + 1] !== undefined)!;
    if (kind !== "space") {
      tokens.push({ kind, text: match[0], index, glued: tokens.length > 0 && index === end });
      end = index + match[0].length;
    }
    index += match[0].length;
  }
  return [...tokens, { kind: "end", text: "", index: end, glued: false }];
}
