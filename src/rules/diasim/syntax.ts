import { NotationError } from "../../notation-error.ts";

/** `+voi`, `αvoi` or `-αvoi`. With a variable, `positive` says that the feature agrees with it. */
export interface Value {
  readonly feature: string;
  readonly positive: boolean | null;
  readonly variable?: string;
}

export type ShiftPart = { readonly index: number } & (
  | { readonly kind: "symbol"; readonly text: string }
  | { readonly kind: "matrix"; readonly values: readonly Value[] }
  | { readonly kind: "choice"; readonly options: readonly (readonly ShiftPart[])[] }
  | { readonly kind: "group"; readonly elements: readonly ShiftPart[]; readonly close: string }
);

export type Shift = Record<"target" | "change" | "left" | "right", readonly ShiftPart[]>;

const MARK = /\[[^[\]]*\]|\)[*+]?|_+|[{};(>/[\]#@+]/u;
const SYMBOL = /[^\s{};()>/[\]_#@+]+/u;
/** A matrix may go without its brackets, as in `{#;+cons}`. */
const BARE_VALUES = /[-+]?[^\s{};()>/[\]_#@+,]+(?:,[-+]?[^\s{};()>/[\]_#@+,]+)*/uy;

/** The sign, the variable and the feature of `-αvoi`, if that is what the text is. */
function readValue(text: string, features: readonly string[]): Value | undefined {
  const [, sign, rest = ""] = /^([-+0])?(.*)$/su.exec(text)!;
  const variable = features.includes(rest) ? undefined : /^\p{L}/u.exec(rest)?.[0];
  const feature = rest.slice(variable?.length);
  const isValue = features.includes(feature) && (sign || variable);
  return isValue ? { feature, positive: sign === "0" ? null : sign !== "-", variable } : undefined;
}

interface Token {
  readonly text: string;
  readonly index: number;
  readonly kind: "matrix" | "mark" | "symbol";
}

function tokensOf(line: string, features: readonly string[]): Token[] {
  const token = new RegExp(`(${MARK.source})|${SYMBOL.source}`, "gu");
  const tokens: Token[] = [];
  for (let found = token.exec(line); found; found = token.exec(line)) {
    const { 0: text, 1: mark, index } = found;
    BARE_VALUES.lastIndex = index;
    const bare = BARE_VALUES.exec(line)?.[0];
    if (bare && readValue(bare.split(",")[0]!, features)) {
      tokens.push({ text: bare, index, kind: "matrix" });
      token.lastIndex = index + bare.length;
    } else tokens.push({ text, index, kind: !mark ? "symbol" : /^\[./su.test(text) ? "matrix" : "mark" });
  }
  return tokens;
}

/** The phones that some shifts name. */
export const symbolsIn = (shifts: string, features: readonly string[]): string[] =>
  tokensOf(shifts, features).flatMap(({ text, kind }) => (kind === "symbol" && text !== "∅" ? text : []));

const DEEPEST = 4;

/** One line of a DiaSim cascade, less its comment. */
export function parseShift(line: string, features: readonly string[]): Shift {
  const tokens = tokensOf(line, features);
  const end: Token = { text: "", index: line.trimEnd().length, kind: "mark" };
  let at = 0;
  const next = () => tokens[at] ?? end;
  const fault = (reason: string, index = next().index) => new NotationError(reason, line, index);
  const take = (pattern: RegExp) => (pattern.test(next().text) ? tokens[at++] : undefined);

  function value(text: string, index: number): Value {
    const read = readValue(text, features);
    if (!read) throw fault(`expected +, - or a variable, and then one of ${features.join(", ")}`, index);
    return read;
  }

  function element(depth: number): ShiftPart | undefined {
    const { text, index, kind } = next();
    if (/^(?:|[};>/]|\).?|_+)$/.test(text)) return undefined;
    if (depth > DEEPEST) throw fault("the brackets are nested too deeply");
    if (text === "[" || text === "]") throw fault(`this ${text} has no partner`);
    at++;
    if (kind === "matrix") {
      const values = [...text.matchAll(/[^\s,[\]]+/gu)].map((item) => value(item[0], index + item.index));
      return { kind: "matrix", values, index };
    }
    if (text === "(") {
      const elements = sequence(depth + 1, "a sound");
      const close = take(/^\)/);
      if (!close) throw fault("this ( is never closed", index);
      return { kind: "group", elements, close: close.text, index };
    }
    if (text !== "{") return { kind: "symbol", text, index };
    const options = [sequence(depth + 1, "a sound")];
    while (take(/^;/)) options.push(sequence(depth + 1, "a sound"));
    if (!take(/^}/)) throw fault("this { is never closed", index);
    return { kind: "choice", options, index };
  }

  function sequence(depth: number, required?: string): ShiftPart[] {
    const elements: ShiftPart[] = [];
    for (let read = element(depth); read; read = element(depth)) elements.push(read);
    if (required && elements.length === 0) throw fault(`expected ${required}`);
    return elements;
  }

  const target = sequence(0, "the source of the shift");
  if (!take(/^>/)) throw fault("expected >");
  const change = sequence(0, "the destination of the shift");
  const conditioned = take(/^\//);
  const left = conditioned ? sequence(0) : [];
  if (conditioned && !take(/^_/)) throw fault("expected __");
  const right = conditioned ? sequence(0) : [];
  if (at < tokens.length) throw fault("expected the end of the shift");
  return { target, change, left, right };
}
