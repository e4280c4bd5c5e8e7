// The part of Brassica that exports use, written from its reference. No package registry here has the program.
import { symbolsOf } from "./symbols.ts";

/** A grapheme is a category of one that leaves no index. */
type Lexeme = { elements: string[][]; indexed: boolean; repeat?: string };
type Match = { end: number; indexes: number[]; counts: number[] };

function lexemes(source: string, categories: Map<string, string[][]>): Lexeme[] {
  const elementsOf = (text: string) =>
    (text.match(/\{.*?\}|\S+/gu) ?? []).flatMap((item) => {
      if (/^[-+&]/.test(item)) throw new Error(`${item} is an operation on a category`);
      return (
        categories.get(item) ?? [item.startsWith("{") ? (item.slice(1, -1).match(/\S+/gu) ?? []) : [item]]
      );
    });
  return [...source.matchAll(/(\()?(?:\[(.*?)\]|([^\s()*]+))\)?(\*)?/gu)].map(
    ([, optional, inline, name, star]) => ({
      elements: inline === undefined ? (categories.get(name!) ?? [[name!]]) : elementsOf(inline),
      indexed: inline !== undefined || categories.has(name!),
      repeat: optional ?? star,
    }),
  );
}

/** A star takes all that it can and gives nothing back. */
function matches(pattern: readonly Lexeme[], word: string[], start: number): Match[] {
  let all: Match[] = [{ end: start, indexes: [], counts: [] }];
  for (const { elements, indexed, repeat } of pattern)
    all = all.flatMap((match) => {
      const indexAt = (at: number) => elements.findIndex(([grapheme]) => grapheme === word[at]);
      let count = 0;
      while (repeat === "*" && indexAt(match.end + count) >= 0) count++;
      if (repeat === "*") return { ...match, end: match.end + count, counts: [...match.counts, count] };
      const index = indexAt(match.end);
      const taken = {
        ...match,
        end: match.end + 1,
        indexes: indexed ? [...match.indexes, index] : match.indexes,
      };
      return [...(index < 0 ? [] : [taken]), ...(repeat ? [match] : [])];
    });
  return all;
}

function produced(replacement: readonly Lexeme[], match: Match): string[] {
  const [indexes, counts] = [[...match.indexes], [...match.counts]];
  return replacement.flatMap(({ elements, indexed, repeat }) => {
    if (repeat) return Array(counts.shift()!).fill(elements[0]![0]);
    if (elements[0]![0] === "~" && !indexed) return indexes.shift() === undefined ? "\ufffd" : [];
    return elements[indexed ? indexes.shift()! : 0] ?? "\ufffd";
  });
}

/** Howard's algorithm: the left side is matched first, and the next try starts where the last change did. */
function applied(parts: Lexeme[][], input: string[]): string[] {
  const [target, replacement, left, right, unless] = parts as [
    Lexeme[],
    Lexeme[],
    Lexeme[],
    Lexeme[],
    Lexeme[],
  ];
  let word = input;
  for (let at = 0, done = 0; at < word.length; ) {
    if (word.length > 1000) throw new Error("Brassica would never finish");
    const sites = matches(left, word, at).flatMap(({ end: start }) =>
      matches(target, word, start)
        .filter(({ end }) => matches(right, word, end).length > 0)
        .map((match) => ({ start, match })),
    );
    if (new Set(sites.map(({ start }) => start)).size > 1)
      throw new Error("Brassica would give several results");
    const { start = 0, match } = sites[0] ?? {};
    const excepted = unless.length > 0 && matches(unless, word, start - unless.length).length > 0;
    if (!match || start === 0 || start >= word.length || start < done || excepted) at++;
    else {
      const written = produced(replacement, match);
      word = word.toSpliced(start, match.end - start, ...written);
      done = start + written.length;
      at = target.length + left.length === 0 ? done + 1 : start;
    }
  }
  return word;
}

export function brassica(file: string): (word: string) => string {
  const categories = new Map<string, string[][]>();
  const rules: ((word: string[]) => string[])[] = [];
  for (const line of file.split("\n").filter((line) => !/^(;|$|categories noreplace$|end$)/.test(line))) {
    const [, name, members] = /^(\w+) = (.*)/u.exec(line) ?? [];
    if (name) categories.set(name, lexemes(`[${members}]`, categories)[0]!.elements);
    else {
      const [, rtl, ...texts] = /^(-rtl )?([^/]*)\/([^/]*)(?:\/([^/]*)_([^/]*))?(?:\/\/(.*)_)?$/u.exec(line)!;
      const parts = texts.map((text) => lexemes(text ?? "", categories));
      const mirrored = [0, 1, 3, 2, 4].map((at) => parts[at]!.toReversed());
      rules.push((word) => (rtl ? applied(mirrored, word.toReversed()).toReversed() : applied(parts, word)));
    }
  }
  const multigraphs = [...categories.values()].flat(2);
  return (text) =>
    rules
      .reduce((word, rule) => rule(word), ["#", ...symbolsOf(text, multigraphs), "#"])
      .slice(1, -1)
      .join("");
}
