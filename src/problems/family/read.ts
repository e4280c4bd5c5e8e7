import { type FamilyListOptions, familyListIn } from "../../formats/family-list.ts";
import type { Lexicon } from "../../formats/lexicon.ts";
import { cognateTableOf, withoutUnrelated } from "./comparison/judging.ts";
import { treeIn } from "./newick.ts";
import { inUsersOrder } from "./order.ts";

export interface FamilyReadOptions extends FamilyListOptions {
  /** A tree of all the daughters or of some, in Newick or NEXUS. */
  readonly newick?: string;
}

/** The data of the task: what a file says of a family, with Verner's judgements where it has none of the user's. */
export function familyTableIn(lexicon: Lexicon, options: FamilyReadOptions = {}) {
  const { notices } = lexicon;
  const list = withoutUnrelated(familyListIn(lexicon, options), lexicon);
  const tree = options.newick === undefined ? undefined : treeIn(options.newick, list.daughters, notices);
  const table = inUsersOrder(
    { ...cognateTableOf(list, notices), ...(tree && { tree }) },
    list.daughters.map(({ column }) => column),
  );
  return { table, notices: notices.sentences };
}
