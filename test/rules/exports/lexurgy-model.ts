// The part of Lexurgy that exports use, written from its manual. No package registry has the program itself.
import { symbolsOf } from "./symbols.ts";

type Element =
  | { kind: "text" | "reference" | "any"; text: string }
  | { kind: "list" | "sequence"; items: Element[] }
  | { kind: "repeat" | "capture"; of: Element; text: string };

const nothing: Element = { kind: "sequence", items: [] };
const EDGE = " ";
const unescaped = (text: string) => text.replace(/\\(.)/gu, "$1");

function parse(source: string, classes: Map<string, Element>): Element {
  const tokens =
    source.match(/@\w+|\$\d*|\[\]|, | |[{}()*?]|(?:\\.|[^ \\,.=>()*[\]{}+?/\-_:!~$@#&\d])+|./gu) ?? [];
  const take = (pattern: RegExp) => (pattern.test(tokens[0] ?? "") ? tokens.shift() : undefined);
  function joined(kind: "list" | "sequence"): Element {
    const items = [];
    do items.push(kind === "list" ? joined("sequence") : postfixed());
    while (take(kind === "list" ? /^, $/ : /^ $/));
    return items.length === 1 ? items[0]! : { kind, items };
  }
  function postfixed(): Element {
    const of = simple();
    const text = take(/^([*?]|\$\d+)$/);
    return text ? { kind: text.startsWith("$") ? "capture" : "repeat", of, text } : of;
  }
  function simple(): Element {
    const token = tokens.shift()!;
    if (token === "{" || token === "(") {
      const inner = joined(token === "{" ? "list" : "sequence");
      if (take(/^[})]$/)) return inner;
    } else if (token === "*") return nothing;
    else if (token === "[]") return { kind: "any", text: token };
    else if (token === "$") return { kind: "text", text: EDGE };
    else if (token.startsWith("$")) return { kind: "reference", text: token };
    else if (classes.has(token)) return classes.get(token)!;
    else if (/^(?:\\.|[^ \\,.=>()*[\]{}+?/\-_:!~$@#&\d])+$/u.test(token))
      return { kind: "text", text: unescaped(token) };
    throw new Error(`Lexurgy cannot read ${token} in ${source}`);
  }
  const element = source === "" ? nothing : joined("sequence");
  if (tokens.length > 0) throw new Error(`Lexurgy cannot read ${source}`);
  return element;
}

type Match = { end: number; written: Element[]; captures: Record<string, string[]> };

/** Lists and sequences pair off with those of the result; anything else becomes the whole result. */
function matches(from: Element, to: Element | undefined, word: string[], so: Match, step = 1): Match[] {
  const pairs = to && "items" in from && to.kind === from.kind && to.items.length === from.items.length;
  if (to && !pairs) {
    if (to.kind === "list") throw new Error("a list needs a list of its length");
    return matches(from, undefined, word, so).map((match) => ({ ...match, written: [...match.written, to] }));
  }
  const result = (at: number) => (to && "items" in to ? to.items[at] : undefined);
  switch (from.kind) {
    case "list":
      return from.items.flatMap((item, at) => matches(item, result(at), word, so, step));
    case "sequence":
      return (step === 1 ? from.items : from.items.toReversed()).reduce(
        (all, item, at) => all.flatMap((match) => matches(item, result(at), word, match, step)),
        [so],
      );
    case "repeat": {
      const once = matches(from.of, undefined, word, so, step);
      const more =
        from.text === "*" ? once.flatMap((match) => matches(from, undefined, word, match, step)) : once;
      return [...new Map([...more, so].map((match) => [match.end, match])).values()];
    }
    case "capture":
      return matches(from.of, undefined, word, so).map((match) => ({
        ...match,
        captures: { ...match.captures, [from.text]: word.slice(so.end, match.end) },
      }));
    case "any":
      return (word[so.end] ?? EDGE) === EDGE ? [] : [{ ...so, end: so.end + step }];
    default:
      return word[so.end] === from.text ? [{ ...so, end: so.end + step }] : [];
  }
}

/** Divides at the commas that are in no list. */
function alternatives(source: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const token of source.match(/\\.|, |./gu)!) {
    depth += Number(token === "{") - Number(token === "}");
    if (token === ", " && depth === 0) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts;
}

const ANCHOR = /(?:^| )_(?: |$)/;

function environments(source: string | undefined, classes: Map<string, Element>): Element[][] {
  if (source === undefined) return [];
  const isList = source.replace(/\\./gu, "").split("_").length > 2;
  return (isList ? alternatives(source.slice(1, -1)) : [source]).map((environment) => {
    const sides = environment.split(ANCHOR).map((side) => parse(side, classes));
    const far = sides.map((side, at) => (side.kind === "sequence" ? side.items.at(-at) : side));
    if (sides.length !== 2 || far.some((element) => element?.kind === "repeat"))
      throw new Error(`Lexurgy refuses the environment ${environment}`);
    return sides;
  });
}

type Expression = { from: Element; to: Element; where: Element[][]; unless: Element[][] };
type Rule = { name: string; deferred: boolean; blocks: Expression[][] };

function read(file: string): { symbols: string[]; rules: Rule[] } {
  const symbols: string[] = [];
  const classes = new Map<string, Element>();
  const rules: Rule[] = [];
  for (const line of file.normalize("NFD").split("\n")) {
    const [, from, to, where, unless] = /^ +(.+) => (.+?)(?: \/ (.+?))?(?: \/\/ (.+))?$/u.exec(line) ?? [];
    const [, name, deferred] = /^([a-z][a-z\d]*(?:-[a-z\d]+)*)( defer)?:$/.exec(line) ?? [];
    const blocks = rules.at(-1)?.blocks ?? [];
    if (line.startsWith("Symbol ")) symbols.push(...line.slice(7).split(", ").map(unescaped));
    else if (line.startsWith("Class "))
      classes.set(`@${line.split(" ")[1]}`, parse(line.replace(/^\S+ \S+ /, ""), classes));
    else if (name && !rules.some((rule) => rule.name === name))
      rules.push({ name, deferred: !!deferred, blocks: [[]] });
    else if (line === "    Then:") blocks.push([]);
    else if (line.startsWith("    :"))
      blocks.push(...rules.find((rule) => rule.deferred && rule.name === line.slice(5))!.blocks);
    else if (from)
      blocks.at(-1)!.push({
        from: parse(from, classes),
        to: parse(to!, classes),
        where: where ? environments(where, classes) : [[nothing, nothing]],
        unless: environments(unless, classes),
      });
    else if (!/^(#|$| +unchanged$)/.test(line)) throw new Error(`Lexurgy cannot read ${line}`);
  }
  return { symbols, rules };
}

/** With `stage`, it gives what the intermediate romanizer of that name does. */
export function lexurgy(file: string, stage?: string): (word: string) => string {
  const { symbols, rules } = read(file);
  const emitted = (element: Element, match: Match): string[] => {
    if ("items" in element) return element.items.flatMap((item) => emitted(item, match));
    return element.kind === "reference" ? match.captures[element.text]! : symbolsOf(element.text, symbols);
  };
  const at = (end: number): Match => ({ end, written: [], captures: {} });

  function applied(word: string[], expressions: readonly Expression[]): string[] {
    const claims: { start: number; end: number; written: string[] }[] = [];
    const stands = (side: Element, from: number, step: number) =>
      matches(side, undefined, word, at(from), step).length > 0;
    for (const { from, to, where, unless } of expressions)
      for (let start = 1; start < word.length; start++) {
        const match = matches(from, to, word, at(start)).find(({ end }) => {
          const holds = ([left, right]: Element[]) => stands(right!, end, 1) && stands(left!, start - 1, -1);
          return where.some(holds) && !unless.some(holds);
        });
        if (match && claims.every((claim) => claim.end <= start || match.end <= claim.start))
          claims.push({
            start,
            end: match.end,
            written: match.written.flatMap((item) => emitted(item, match)),
          });
      }
    return claims
      .sort((a, b) => b.start - a.start)
      .reduce((now, { start, end, written }) => now.toSpliced(start, end - start, ...written), word);
  }

  const last = stage ? rules.findIndex(({ name }) => name === `romanizer-${stage}`) : rules.length;
  const blocks = rules
    .filter(
      ({ name, deferred }, at) => at === last || (at < last && !deferred && !name.startsWith("romanizer-")),
    )
    .flatMap((rule) => rule.blocks);
  return (text) =>
    blocks
      .reduce(applied, [EDGE, ...symbolsOf(text.normalize("NFD"), symbols), EDGE])
      .join("")
      .trim();
}
