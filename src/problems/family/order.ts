import { spelledForm } from "../../formats/reading.ts";
import { groupBy } from "../../grouping.ts";
import { spaced } from "../../phonology/word.ts";
import type { Ancestry, Etymon, Found, UnusedWord } from "./ancestry.ts";
import { newickOf } from "./newick.ts";
import { type CognateSet, type FamilyTable, isIsolated } from "./table.ts";
import { branchesOf, sortedTree, type Tree } from "./tree.ts";

// A table and a result are in the user's order. The method sees the table in the order of its ranks, which follow from
// the words alone, so that no tie is broken by how a file was sorted.

const orderBy = (keys: readonly number[]) => [...keys.keys()].sort((a, b) => keys[a]! - keys[b]!);
const picked = <Item>(items: readonly Item[], order: readonly number[]) => order.map((at) => items[at]!);

/** The places of some daughters or sets, from the first in rank to the last. */
export const byRank = (items: readonly { readonly rank?: number }[]): number[] =>
  orderBy(items.map(({ rank = 0 }) => rank));

const renumbered = (tree: Tree, numbers: readonly number[]): Tree =>
  typeof tree === "number" ? numbers[tree]! : tree.map((child) => renumbered(child, numbers));

function reordered(table: FamilyTable, daughters: readonly number[], sets: readonly number[]): FamilyTable {
  return {
    ...table,
    daughters: picked(table.daughters, daughters),
    sets: picked(table.sets, sets).map(({ forms, witnesses, lines, ...set }) => ({
      ...set,
      forms: picked(forms, daughters),
      ...(witnesses && { witnesses: picked(witnesses, daughters) }),
      ...(lines && { lines: picked(lines, [...daughters, daughters.length]) }),
    })),
    ...(table.tree && { tree: renumbered(table.tree, orderBy(daughters)) }),
  };
}

/** Ranks a table's daughters and sets as they stand, and puts them in the order of the user's `columns` and rows. */
export function inUsersOrder(table: FamilyTable, columns: readonly number[]): FamilyTable {
  const ranked = {
    ...table,
    daughters: table.daughters.map((daughter, rank) => ({ ...daughter, rank })),
    sets: table.sets.map((set, rank) => ({ ...set, rank })),
  };
  return reordered(ranked, orderBy(columns), orderBy(table.sets.map(({ row }) => row)));
}

export const inRankOrder = (table: FamilyTable): FamilyTable =>
  reordered(table, byRank(table.daughters), byRank(table.sets));

/** The table as the method sees it: in the order of its ranks, and without the words that have no cognate. */
export function forMethod(table: FamilyTable): FamilyTable {
  const sets = table.sets.map((set) =>
    isIsolated(set) ? { ...set, forms: set.forms.map(() => null) } : set,
  );
  return inRankOrder({ ...table, sets });
}

function unusedIn(set: CognateSet, { daughters }: FamilyTable): UnusedWord[] {
  return daughters.flatMap(({ reading }, language): UnusedWord | [] => {
    const { standing, word = set.forms[language] } = set.witnesses?.[language] ?? {};
    const reason = standing === "loan" || standing === "analogy" ? standing : isIsolated(set) && "no-cognate";
    return word && reason ? { language, form: spaced(spelledForm(word, reading)), reason } : [];
  });
}

/** What the method found in `forMethod(table)`, for the user's rows and columns. Sisters stand in alphabetical order. */
export function forUser(found: Found, table: FamilyTable): Ancestry {
  const { etyma: ranked, tree, inventory, directions, prefixes, endings, relatedness } = found;
  const [columns, rows] = [byRank(table.daughters), byRank(table.sets)];
  const [byColumn, byRow] = [orderBy(columns), orderBy(rows)];
  const languages = table.daughters.map(({ name }) => name);
  const numbered = (some: readonly number[]) => picked(columns, some).sort((a, b) => a - b);
  const etyma = picked(ranked, byRow).map(
    ({ alignment: [root, ...daughters], strangers, loans, ...etymon }, set): Etymon => {
      const unused = unusedIn(table.sets[set]!, table);
      return {
        ...etymon,
        alignment: [root!, ...picked(daughters, byColumn)],
        strangers: numbered(strangers),
        ...(loans && {
          loans: loans.map(({ language, donors }) => ({
            language: columns[language]!,
            donors: numbered(donors),
          })),
        }),
        ...(unused.length > 0 && { unused }),
      };
    },
  );
  const { compare } = new Intl.Collator("en");
  const alphabetical = [...languages.keys()].sort((a, b) => compare(languages[a]!, languages[b]!));
  const shown = renumbered(
    sortedTree(renumbered(tree, picked(orderBy(alphabetical), columns))),
    alphabetical,
  );
  const size = ({ alignment, given }: Etymon) => (given ? Infinity : alignment.filter(Boolean).length);
  const ofRow = groupBy(etyma, ({ row }) => row);
  const nodes = branchesOf(shown).map(({ id, languages, parent }) => {
    const node = found.nodes.find((other) => numbered(other.languages).join() === id)!;
    return { ...node, languages, parent, forms: picked(node.forms, byRow) };
  });
  return {
    languages,
    protoforms: Array.from(
      { length: table.rows },
      (_, row) =>
        ofRow.get(row)?.reduce((best, other) => (size(other) > size(best) ? other : best)).protoform ?? "",
    ),
    tree: newickOf(nodes, languages),
    nodes,
    etyma,
    inventory: inventory.map((phoneme) => ({
      ...phoneme,
      correspondences: phoneme.correspondences.map((set) => ({
        ...set,
        reflexes: picked(set.reflexes, byColumn),
        examples: picked(rows, set.examples),
      })),
    })),
    directions: directions.map((direction) => ({ ...direction, examples: picked(rows, direction.examples) })),
    prefixes: prefixes.map((prefix) => ({ ...prefix, language: columns[prefix.language]! })),
    endings: endings.map((ending) => ({ ...ending, language: columns[ending.language]! })),
    relatedness: relatedness.map((test) => ({ ...test, languages: picked(columns, test.languages) })),
  };
}
