import type { Segment } from "../phonology/word.ts";

/** A spelling and the segments that it stands for, with spaces between. `^` and `$` tie it to an edge. */
export type Grapheme = readonly [spelling: string, segments: string];

/** Stands for the sound before, in a grapheme that only adds a mark to it: `·` may be `◌ː`. */
export const CARRIER = "◌";

/** Segments with each such mark put on the one before it. */
export const withMarksCarried = (segments: Segment[]): Segment[] =>
  segments.some((segment) => segment.includes(CARRIER))
    ? segments.join(" ").replaceAll(` ${CARRIER}`, "").replaceAll(CARRIER, "").normalize("NFC").split(" ")
    : segments;

/** Splits text at its longest graphemes, and leaves what lies between them to `rest`. */
export type GraphemeSplitter = (text: string, rest: (text: string) => Segment[]) => Segment[];

const TIE = "[\\u0361\\u035c]";
const MARKS = `(?:(?!${TIE})\\p{M}|[ːʰʷʲʼ])*`;

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/gu, "\\$&");

export function splitterFor(graphemes: readonly Grapheme[]): GraphemeSplitter {
  const table = new Map(
    graphemes.map(([spelling, segments]) => [spelling.normalize("NFD"), segments.trim()]),
  );
  const entries = [...table.keys()]
    .map((key) => ({ key, letters: key.replace(/^\^|\$$/gu, "") }))
    .filter(({ letters }) => letters !== "")
    // As in the `segments` package, where ^ and $ are characters of the word: so ^a is matched before ai.
    .sort(
      (a, b) => Number(b.key.startsWith("^")) - Number(a.key.startsWith("^")) || b.key.length - a.key.length,
    );
  const choices = entries.map(
    ({ key, letters }) =>
      `${key.startsWith("^") ? "^" : ""}${escaped(letters)}${key.endsWith("$") ? "$" : ""}`,
  );
  const pattern = new RegExp(`(?<!${TIE})(${choices.join("|") || "(?!)"})(${MARKS})(?!\\p{M})`, "gu");

  return (typed, rest) => {
    const text = typed.normalize("NFD");
    const segments: Segment[] = [];
    let end = 0;
    for (const { 0: whole, 1: letters, 2: marks, index } of text.matchAll(pattern)) {
      segments.push(...rest(text.slice(end, index)));
      end = index + whole.length;
      const [first, last] = [index === 0 ? "^" : "", index + letters!.length === text.length ? "$" : ""];
      const keys = [first + letters + last, first + letters, letters + last, letters!];
      const sounds = table.get(keys.find((key) => table.has(key))!)!;
      if (sounds !== "") segments.push(...(sounds + marks).normalize("NFC").split(/\s+/u));
    }
    return [...segments, ...rest(text.slice(end))];
  };
}
