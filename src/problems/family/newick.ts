import { nameKey } from "../../formats/header.ts";
import { InputError } from "../../input-error.ts";
import type { Tree } from "./tree.ts";

const quoted = (name: string) => (/^[^\s()[\]':;,]+$/u.test(name) ? name : `'${name.replaceAll("'", "''")}'`);

export function newickOf(tree: Tree, names: readonly string[]): string {
  const write = (node: Tree): string =>
    typeof node === "number" ? quoted(names[node]!) : `(${node.map(write).join(",")})`;
  return `${write(tree)};`;
}

const TOKEN = /\[[^\]]*\]|'(?:[^']|'')*'|:[^,();[]*|[(),;]|[^(),;:[\s][^(),;:[]*|\S/gu;

/** Reads a tree of some of the languages. Lengths, comments and the names of inner nodes are passed over. */
export function parseNewick(text: string, names: readonly string[], source = "The tree"): Tree {
  const fault = (cause: string) =>
    new InputError(`${source} ${cause}. Write it as in ((Tongan,Niuean),(Samoan,Maori));`);
  const open: Tree[][] = [[]];
  const seen = new Set<number>();
  let isClosed = false;
  for (const token of text.match(TOKEN) ?? []) {
    if (/^(\[.*\]|:.*|;)$/su.test(token)) continue;
    if (token === "(") open.push([]);
    else if (token === ")") {
      if (open.length < 2) throw fault("closes a bracket that it never opened");
      const children = open.pop()!;
      open.at(-1)!.push(...(children.length > 1 ? [children] : children));
    } else if (token !== "," && !isClosed) {
      const name = token.trim().replace(/^'(.*)'$/su, (_, inner: string) => inner.replaceAll("''", "'"));
      const language = names.includes(name)
        ? names.indexOf(name)
        : names.findIndex((other) => nameKey(other) === nameKey(name));
      if (language < 0)
        throw new InputError(`${source} names ${name}, which is none of the daughters: ${names.join(", ")}.`);
      if (seen.size === seen.add(language).size) throw new InputError(`${source} names ${name} twice.`);
      open.at(-1)!.push(language);
    }
    isClosed = token === ")";
  }
  if (open.length > 1) throw fault("leaves a bracket open");
  const [tree, ...more] = open[0]!;
  if (tree === undefined || typeof tree === "number" || more.length > 0)
    throw fault("is not one tree of two languages or more");
  // Beside languages that it leaves out, a flat list can only mean that these belong together.
  const others = [...names.keys()].filter((language) => !seen.has(language));
  return others.length > 0 && tree.every((child) => typeof child === "number") ? [tree, ...others] : tree;
}
