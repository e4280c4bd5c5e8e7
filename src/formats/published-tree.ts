import { InputError } from "../input-error.ts";

/** A node of a tree as a file has it, with its label. */
export interface LabelledNode {
  label: string;
  readonly children: LabelledNode[];
}

export interface PublishedTree {
  /** Each node stands before those below it, the root first. */
  readonly nodes: readonly LabelledNode[];
  readonly isUnrooted: boolean;
}

/** A comment, a quoted label, a branch's length, a sign, or a bare label, which may have an apostrophe inside. */
const TOKEN =
  /\[[^\]]*\]|'(?:[^']|'')*'|"[^"]*"|:(?:\[[^\]]*\]|[^,();[])*|[(),;=]|[^(),;:=[\s][^(),;:=[\n]*|\S/gu;
/** In NEXUS, white space divides labels too. */
const NEXUS_TOKEN = /\[[^\]]*\]|'(?:[^']|'')*'|"[^"]*"|:(?:\[[^\]]*\]|[^,();[])*|[(),;=]|[^(),;:=[\s]+|\S/gu;

const isLabel = (token: string) => !/^[[:]/u.test(token);
const unquoted = (token: string) =>
  token
    .trim()
    .replace(
      /^'(.*)'$|^"(.*)"$/su,
      (_, single?: string, double?: string) => double ?? single!.replaceAll("''", "'"),
    );

export const treeFault = (cause: string): InputError =>
  new InputError(`The tree ${cause}. Write it as in ((Tongan,Niuean),(Samoan,Maori));`);

function treeOf(tokens: readonly string[], names: ReadonlyMap<string, string>): PublishedTree {
  const nodes: LabelledNode[] = [{ label: "", children: [] }];
  const path = [nodes[0]!];
  for (const token of tokens.filter(isLabel)) {
    if (token === "," || token === ")") path.pop();
    if (path.length === 0)
      throw treeFault(token === "," ? "is not one tree" : "closes a bracket that it never opened");
    const node = path.at(-1)!;
    if (token === "(" && (node.label !== "" || node.children.length > 0))
      throw treeFault("lacks a comma or a semicolon before a bracket");
    if (token === "(" || token === ",") {
      const child = { label: "", children: [] };
      for (const list of [nodes, path, node.children]) list.push(child);
    } else if (token !== ")")
      node.label ||= (node.children.length === 0 && names.get(unquoted(token))) || unquoted(token);
  }
  if (path.length > 1) throw treeFault("leaves a bracket open");
  return { nodes, isUnrooted: tokens.some((token) => /^\[&U\]$/iu.test(token)) };
}

/** The trees of a file in Newick or NEXUS. Lengths and comments are passed over. */
export function parseTrees(text: string): PublishedTree[] {
  const isNexus = /^\s*#nexus/iu.test(text);
  const statements: string[][] = [[]];
  for (const token of (isNexus ? text.match(NEXUS_TOKEN) : text.replace(/^\s*#.*/gmu, "").match(TOKEN)) ?? [])
    if (token === ";") statements.push([]);
    else statements.at(-1)!.push(token);
  const names = new Map<string, string>();
  return statements.flatMap((tokens) => {
    const [command = "", ...rest] = tokens.filter((token) => isLabel(token) && token !== ",").map(unquoted);
    if (isNexus && /^taxlabels$/iu.test(command) && rest.every((label) => !/^\d+$/u.test(label)))
      for (const [at, label] of rest.entries()) names.set(String(at + 1), label);
    if (isNexus && /^translate$/iu.test(command))
      for (let at = 0; at + 1 < rest.length; at += 2) names.set(rest[at]!, rest[at + 1]!);
    if (isNexus ? !/^u?tree$/iu.test(command) : command === "") return [];
    return treeOf(tokens.slice(tokens.indexOf("=") + 1), names);
  });
}
