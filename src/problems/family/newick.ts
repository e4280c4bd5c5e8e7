import { type Language, languagesCalled } from "../../formats/lexicon.ts";
import type { Notices } from "../../formats/notices.ts";
import {
  type LabelledNode,
  type PublishedTree,
  parseTrees,
  treeFault,
} from "../../formats/published-tree.ts";
import { InputError } from "../../input-error.ts";
import { listed } from "../../wording.ts";
import type { TreeNode } from "./ancestry.ts";
import { languagesOf, sortedTree, type Tree } from "./tree.ts";

const quoted = (name: string) =>
  /^[^\s()[\]':;,="]+$/u.test(name) ? name : `'${name.replaceAll("'", "''")}'`;

/** The nodes have the root first. A subgroup's label is its support, in percent. */
export function newickOf(
  nodes: readonly Pick<TreeNode, "languages" | "parent" | "support">[],
  names: readonly string[],
  quote = quoted,
): string {
  const write = (at: number): string => {
    const { languages, support } = nodes[at]!;
    const children = [...nodes.keys()].filter((child) => nodes[child]!.parent === at);
    if (children.length === 0) return quote(names[languages[0]!]!);
    return `(${children.map(write).join(",")})${support === undefined ? "" : Math.round(100 * support)}`;
  };
  return `${write(0)};`;
}

/** `Maori [maor1246][mri]-l-`: a name, its codes, and a mark if it is a language and no group or dialect. */
const GLOTTOLOG = /^(.*?)\s*\[(\w{4}\d{4})\](?:\[\w+\])?(-l-)?$/su;
const MOST_NAMED = 10;

/** A tree with only the daughters left in it, and the labels of the tips that were cut off. */
function pruned(
  { nodes }: PublishedTree,
  daughtersCalled: (label: string) => number[],
  names: readonly string[],
) {
  const kept = new Map<LabelledNode, Tree[]>();
  const others: string[] = [];
  const tips = new Set(
    nodes.flatMap(({ label, children }) => (children.length === 0 ? daughtersCalled(label) : [])),
  );
  for (const node of nodes.toReversed()) {
    const below = node.children.flatMap((child) => kept.get(child)!);
    const [, name = node.label, code, isLanguage] = GLOTTOLOG.exec(node.label) ?? [];
    // Glottolog may give a group the name of one of its languages.
    const own = daughtersCalled(node.label).filter(
      (language) =>
        node.children.length === 0 ||
        !code ||
        isLanguage ||
        !(tips.has(language) || languagesOf(below).includes(language)),
    );
    const descendants = languagesOf(below).filter((language) => !own.includes(language));
    if (own.length > 0 && descendants.length > 0)
      throw new InputError(
        `The tree has ${names[own[0]!]} as an inner node, above ${listed(
          descendants.map((at) => names[at]!),
          MOST_NAMED,
        )}. ` +
          "No daughter can descend from another. Make it a tip, or name it as the ancestor with --from.",
      );
    if (own.length === 0 && node.children.length === 0) others.push(name);
    const children = own.length > 0 ? own : below;
    kept.set(node, children.length > 1 ? [children] : children);
  }
  return { tree: kept.get(nodes[0]!)![0] ?? [], others: others.filter(Boolean).reverse() };
}

/** The user's tree of the daughters, from Newick or NEXUS that may lack some of them and have other languages. */
export function treeIn(text: string, daughters: readonly Language[], notices: Notices): Tree {
  const names = daughters.map(({ name }) => name);
  const languages = daughters.map(({ name, aliases }) => ({
    name,
    aliases: aliases.filter((alias) => !/^\d+$/u.test(alias)),
  }));
  const known = new Map<string, number[]>();
  const daughtersCalled = (label: string) => {
    const [, name = label, code = ""] = GLOTTOLOG.exec(label) ?? [];
    if (!known.has(label)) {
      const found = [code, name].map((wanted) => (wanted ? languagesCalled({ languages }, wanted) : []));
      known.set(
        label,
        (found.find(({ length }) => length > 0) ?? []).map((one) => languages.indexOf(one)),
      );
    }
    return known.get(label)!;
  };
  const all = parseTrees(text).map((published) => ({
    ...published,
    ...pruned(published, daughtersCalled, names),
  }));
  const fitting = all.filter(({ tree }) => languagesOf(tree).length > 1);
  if (fitting.length === 0)
    throw all.some(({ nodes }) => nodes.length > 1)
      ? new InputError(
          `The tree has fewer than two of the daughters ${listed(names.toSorted(), MOST_NAMED)}. It has ${listed(
            all.flatMap(({ others }) => others),
            MOST_NAMED,
          )}.`,
        )
      : treeFault("is not one tree of two languages or more");
  const shapes = new Set(fitting.map(({ tree }) => JSON.stringify(sortedTree(tree))));
  if (shapes.size > 1)
    throw new InputError(
      `The file has ${shapes.size} different trees of the daughters. Give one, such as their consensus.`,
    );

  const { tree, others, isUnrooted } = fitting[0]!;
  const placed = languagesOf(tree);
  const twice = placed.find((language, at) => placed.indexOf(language) < at);
  if (twice !== undefined) throw new InputError(`The tree names ${names[twice]} twice.`);
  const missing = [...names.keys()].filter((language) => !placed.includes(language));
  if (others.length > 0)
    notices.add(`Pruned from the tree what is no daughter here: ${listed(others, MOST_NAMED)}`);
  if (missing.length > 0)
    notices.add(
      `The tree lacks ${listed(missing.map((at) => names[at]!).sort(), MOST_NAMED)}, which the search places`,
    );
  if (isUnrooted) notices.add("The tree is marked as unrooted, and is taken as rooted where it is written");
  // Typed beside languages that it leaves out, a flat list can only mean that these belong together.
  const isGroup = missing.length > 0 && others.length === 0 && placed.length === (tree as Tree[]).length;
  return sortedTree(isGroup ? [tree, ...missing] : tree);
}
