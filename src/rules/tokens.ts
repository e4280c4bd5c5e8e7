import { NotationError } from "../notation-error.ts";

/** The indexes of `Vᵢ`. Digits are left to proto-phonemes such as h₁. */
export const INDEXES = "ᵢⱼₖₗₘₙₚₛₜ";

const RESERVED = String.raw`\s;>→⟶⇒/_#+{}(),*₀"“”$=∅Ø.!\[\]${INDEXES}`;

/** The diacritics that a class can bear, as in `Vː` and `Cʲ`. */
const CLASS_DIACRITICS = "(?:(?![\u0361\u035c])\\p{M}|[ːʲʷʰʱʼˀˠˤ:])*";

const PATTERNS = {
  space: String.raw`[\s\p{Cf}]+|;[^]*`,
  arrow: "-{0,2}>|=>|[→⟶⇒]",
  focus: "_+",
  matrix: String.raw`\[[^\[\]]*\]`,
  quoted: String.raw`"(?:[^"\\]|\\[^])*"|“[^“”]*”`,
  reference: String.raw`\$\d+`,
  index: String.raw`[${INDEXES}]+|=\w|(?<=[CVṼ]${CLASS_DIACRITICS}|[\]}])[₁-₉]`,
  syllable: String.raw`(?:(?:in|after|before)\s+)?(?:σ|syllable ?)\(`,
  length: String.raw`\([ː:]\)`,
  star: String.raw`[*₀]|(?<=[CV\])}])0(?!\d)`,
  nothing: String.raw`[∅Ø]|0(?!\d)`,
  class: `ˈ?[CVṼ]${CLASS_DIACRITICS}`,
  mark: "//|[/#+{}(),.!]",
  sounds: `(?:(?!-{1,2}>|σ\\(|ˈ?[CVṼ])[^${RESERVED}])+`,
};

/** A `name` is that of a class which the rule file declares. */
type Kind = keyof typeof PATTERNS | "name";
const KINDS = Object.keys(PATTERNS) as Kind[];
const TOKEN = new RegExp(
  Object.values(PATTERNS)
    .map((pattern) => `(${pattern})`)
    .join("|"),
  "uy",
);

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

function tokenAt(text: string, index: number, names: readonly string[]): { kind: Kind; text: string } {
  const nameAt = (at: number) => names.find((name) => text.startsWith(name, at));
  const name = nameAt(index);
  if (name) return { kind: "name", text: name };
  const afterName = /[₁-₉]/u.test(text[index]!) && names.some((other) => text.endsWith(other, index));
  if (afterName) return { kind: "index", text: text[index]! };
  TOKEN.lastIndex = index;
  const match = TOKEN.exec(text);
  if (!match) {
    const character = text[index]!;
    const reason = UNMATCHED[character] ?? `unexpected ${character}; if it is a sound, put it in quotes`;
    throw new NotationError(reason, text, index);
  }
  const kind = KINDS.find((_, group) => match[group + 1] !== undefined)!;
  let length = kind === "sounds" && names.length > 0 ? 1 : match[0].length;
  while (length < match[0].length && !nameAt(index + length)) length++;
  return { kind, text: match[0].slice(0, length) };
}

/** The tokens of a line up to its comment, and then one of the kind "end". */
export function lawTokens(text: string, classNames: readonly string[], sounds: string): Token[] {
  const names = classNames.toSorted((a, b) => b.length - a.length);
  const tokens: Token[] = [];
  let end = 0;
  for (let index = 0; index < text.length; ) {
    const { kind: found, text: typed } = tokenAt(text, index, names);
    const kind = /^[.!]$/.test(typed) && sounds.includes(typed) ? "sounds" : found;
    if (kind !== "space") {
      tokens.push({ kind, text: typed, index, glued: tokens.length > 0 && index === end });
      end = index + typed.length;
    }
    index += typed.length;
  }
  return [...tokens, { kind: "end", text: "", index: end, glued: false }];
}
