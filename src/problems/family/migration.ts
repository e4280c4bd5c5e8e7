import type { SearchSettings } from "../../search/settings.ts";
import type { Ancestry } from "./ancestry.ts";
import type { FamilyTable } from "./table.ts";
import { createTask } from "./task.ts";

/** What a stored result says of the ancestor. Verner 0.3 found no prefixes. */
export function savedAncestry(saved: Ancestry): Ancestry {
  const { languages, protoforms, tree, nodes, etyma, inventory, directions, endings, relatedness } = saved;
  const { prefixes = [] } = saved;
  return { languages, protoforms, tree, nodes, etyma, inventory, directions, prefixes, endings, relatedness };
}

/**
 * A result of Verner 0.2, whose hypotheses this method cannot read. Its protoforms, alignments and tree stand as they
 * were stored. Its confidences were not calibrated and are dropped, and its correspondences are counted again.
 */
export function ancestryOfEarlierRelease(
  saved: Ancestry,
  table: FamilyTable,
  settings: SearchSettings,
): Ancestry {
  const { nodes, etyma } = saved;
  const sets = table.sets.map((set, at) => ({ ...set, protoform: nodes[0]!.forms[at]?.split(" ") }));
  const task = createTask({ ...table, ancestor: nodes[0]!.name, sets, tree: undefined }, settings);
  const { inventory, relatedness } = task.conclude(task.start).findings;
  return savedAncestry({
    ...saved,
    etyma: etyma.map((etymon) => ({ ...etymon, confidence: null })),
    inventory,
    directions: [],
    endings: [],
    relatedness,
  });
}
