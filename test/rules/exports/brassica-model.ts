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
      if (repeat === "*") {
        const all: number[] = [];
        while (indexAt(match.end + all.length) >= 0) all.push(indexAt(match.end + all.length));
        return {
          end: match.end + all.length,
          indexes: indexed ? [...match.indexes, ...all] : match.indexes,
          counts: [...match.counts, all.length],
        };
      }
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
    const next = () => elements[indexed ? indexes.shift()! : 0] ?? ["\ufffd"];
    if (repeat) return Array.from({ length: counts.shift()! }, next).flat();
    if (elements[0]![0] === "~" && !indexed) return indexes.shift() === undefined ? "\ufffd" : [];
    return next();
  });
}

type Rule = { target: Lexeme[]; replacement: Lexeme[]; environments: Lexeme[][][] };

/** Howard's algorithm: the left side is matched first, and the next try starts where the last change did. */
function applied({ target, replacement, environments }: Rule, input: string[]): string[] {
  let word = input;
  for (let at = 0, done = 0; at < word.length; ) {
    if (word.length > 1000) throw new Error("Brassica would never finish");
    const sites =
      environments
        .map(([left, right]) =>
          matches(left!, word, at).flatMap(({ end: start }) =>
            matches(target, word, start)
              .filter(({ end }) => start > 0 && start < word.length && matches(right!, word, end).length > 0)
              .map((match) => ({ start, match, left: left! })),
          ),
        )
        .find(({ length }) => length > 0) ?? [];
    if (new Set(sites.map(({ start }) => start)).size > 1)
      throw new Error("Brassica would give several results");
    const [site] = sites;
    if (!site || site.start < done) at++;
    else {
      const written = produced(replacement, site.match);
      word = word.toSpliced(site.start, site.match.end - site.start, ...written);
      done = site.start + written.length;
      at = target.length + site.left.length === 0 ? done + 1 : site.start;
    }
  }
  return word;
}

function rule(line: string, categories: Map<string, string[][]>): (word: string[]) => string[] {
  const rtl = line.startsWith("-rtl ");
  const turned = <T>(items: T[]) => (rtl ? items.toReversed() : items);
  const read = (text: string) => turned(lexemes(text, categories));
  const [target, replacement, ...where] = line.slice(rtl ? 5 : 0).split("/");
  const parts = {
    target: read(target!),
    replacement: read(replacement!),
    environments: (where.length > 0 ? where : ["_"]).map((text) => turned(text.split("_").map(read))),
  };
  return (word) => turned(applied(parts, turned(word)));
}

/** What `report` shows each time, and then the form. A word that a filter takes out has none. */
export function brassica(file: string): (word: string) => string[] {
  const categories = new Map<string, string[][]>();
  const statements: ((word: string[], shown: string[]) => string[] | undefined)[] = [];
  const text = (word: string[]) => word.slice(1, -1).join("");
  let multigraphs: string[] | undefined;
  let replaces = false;
  for (const line of file.split("\n").filter((line) => !/^(;|$)/.test(line))) {
    const [, name, members] = /^(\w+) = (.*)/u.exec(line) ?? [];
    if (name) categories.set(name, lexemes(`[${members}]`, categories)[0]!.elements);
    else if (line.startsWith("categories")) replaces = line !== "categories noreplace";
    else if (line === "end") {
      const known = ["#", ...[...categories.values()].flat(2)];
      multigraphs ??= known;
      if (replaces) statements.push((word) => word.map((each) => (known.includes(each) ? each : "\ufffd")));
    } else if (line === "report")
      statements.push((word, shown) => {
        shown.push(text(word));
        return word;
      });
    else if (line.startsWith("filter ")) {
      const pattern = lexemes(line.slice(7), categories);
      statements.push((word) =>
        word.some((_, at) => matches(pattern, word, at).length > 0) ? undefined : word,
      );
    } else statements.push(rule(line, categories));
  }
  return (typed) => {
    const shown: string[] = [];
    let word: string[] | undefined = ["#", ...symbolsOf(typed, multigraphs ?? []), "#"];
    for (const statement of statements) word &&= statement(word, shown);
    return word ? [...shown, text(word)] : [];
  };
}
