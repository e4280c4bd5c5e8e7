import { lawPrinter } from "../../src/rules/print.ts";
import type { Edit } from "../../src/search/hypothesis.ts";
import { derivedCount } from "../../src/search/tree.ts";
import type { SearchContext } from "../search-context.ts";
import type { SearchState, SearchUpdate } from "../state.ts";

/** Plants the root, unless the state comes from a search that is being continued. */
export function begin({ task, emit }: SearchContext, state: SearchState): SearchUpdate {
  if (state.nodes.length > 0) return {};
  const { laws, lexicon } = task.start;
  const assessment = task.assess(task.start);
  const { cost, reward, key, distances } = assessment;
  const derived = derivedCount(assessment);
  const edits: Edit<string>[] = laws.map(({ rule }) => ({
    kind: "insert",
    at: 0,
    rule: lawPrinter(task.reading)(rule),
  }));
  if (Object.keys(lexicon).length > 0) edits.push({ kind: "revise", entries: lexicon });
  emit({ type: "node", step: 0, node: 0, author: "user", edits, cost, reward, derived, laws: laws.length });
  const solved = derived === distances.length;
  return { nodes: [{ id: 0, step: 0, author: "user", edits: [], lineage: "", cost, reward, key, solved }] };
}
