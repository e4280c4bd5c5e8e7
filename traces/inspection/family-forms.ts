import type { Json } from "../../src/json.ts";
import { byRank } from "../../src/problems/family/order.ts";
import type { FamilyTable } from "../../src/problems/family/table.ts";
import type { Tree } from "../../src/problems/family/tree.ts";

/** The words of a stored layer, without its signs for a gap and for a word that is lacking. */
const wordsIn = (layer?: Json): string[] =>
  typeof layer === "string" ? layer.split("|").map((word) => word.replaceAll(/[ ·-]/gu, "")) : [];

/**
 * An entry of a family's hypothesis, with names for the daughters' numbers. Of an ancestor's words it gives those that
 * it lacked `before`. Nothing for an entry of another kind, as those of Verner 0.2 are.
 */
export function familyEntry(daughters: FamilyTable["daughters"], key: string, value: Json, before?: Json) {
  const names = byRank(daughters).map((at) => daughters[at]!.name);
  const drawn = (tree: Tree): string =>
    typeof tree === "number" ? names[tree]! : `(${tree.map(drawn).join(", ")})`;
  if (key === "tree" && Array.isArray(value)) return { name: key, form: drawn(value as Tree) };
  const members = /^ancestor of ([\d,]+)$/u.exec(key)?.[1]?.split(",");
  if (!members) return undefined;
  const known = new Set(["", ...wordsIn(before)]);
  const words = wordsIn(value).filter((word) => !known.has(word));
  return {
    name:
      members.length === names.length
        ? "protoforms"
        : `ancestor of ${members.map((at) => names[Number(at)]).join(" + ")}`,
    form: words.join(" ") || "the same words",
  };
}
