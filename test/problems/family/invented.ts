import { compileCascade, parseRule } from "verner";
import { inventedLanguage } from "../../../bench/invented-language.mjs";
import { search } from "../../../graphs/search.ts";
import { openLexicon } from "../../../host/word-files.ts";
import type { Ancestry } from "../../../src/problems/family/ancestry.ts";
import { familyTableIn } from "../../../src/problems/family/read.ts";
import { familySpec } from "../../../src/problems/family/table.ts";
import { save } from "../../cli/verner.ts";

export const PROTOFORMS: string[] = inventedLanguage(1, 0, { unseen: 120 }).unseen.map(
  ({ protoform }) => protoform,
);

/** The words of each daughter, from its laws. */
export const descended = (
  histories: Record<string, string[]>,
  protoforms = PROTOFORMS,
): Record<string, string[]> =>
  Object.fromEntries(
    Object.entries(histories).map(([name, laws]) => {
      const { apply } = compileCascade(laws.map((law) => parseRule(law)));
      return [name, protoforms.map((protoform) => apply(protoform.split(" ")).join(" "))];
    }),
  );

/** The path of a table with these columns. */
export function tableOf(columns: Record<string, string[]>): string {
  const all = Object.values(columns);
  const rows = all[0]!.map((_, row) => all.map((column) => column[row]));
  return save("family.tsv", [Object.keys(columns), ...rows].map((cells) => cells.join("\t")).join("\n"));
}

export const groupsOf = ({ nodes }): string[] =>
  nodes.map(({ name }) => name).filter((name) => name.includes("+"));

/** The protoforms and the tree alone, without the search for each branch's laws. */
export async function ancestryOf(columns: Record<string, string[]>, options = {}) {
  const { table } = familyTableIn(await openLexicon(tableOf(columns), {}, "languages"), options);
  return search<Ancestry>(familySpec(table));
}
