import type { JudgedGroup } from "../../agents/contracts.ts";
import { groupBy } from "../../src/grouping.ts";
import { derivedCount, hypothesisAt } from "../../src/search/tree.ts";
import type { SearchContext } from "../search-context.ts";
import type { SearchState } from "../state.ts";

/** What later reviews, and the result, need to know of the groups of edits that a step judged. */
export function groupsJudged({ task }: SearchContext, { proposals, nodes }: SearchState): JudgedGroup[] {
  const grouped = proposals.filter(({ draft }) => draft.group);
  return [...groupBy(grouped, ({ author, draft }) => `${author}\n${draft.group!.summary}`).values()].map(
    (all) => {
      const { author, node, draft } = all[0]!;
      const { name, summary } = draft.group!;
      const derived = derivedCount(task.assess(hypothesisAt(task, nodes, node)));
      const scores = all.flatMap(({ verdict }) => ("failure" in verdict ? [] : verdict));
      const failure =
        !draft.failure && scores.length === 0 && (all[0]!.verdict as { failure: string }).failure;
      return {
        name,
        by: author,
        node,
        summary: failure ? `${JSON.stringify(name)} could not be used: it ${failure}` : summary,
        rewrites: scores.filter((score) => score.derived > derived).map(({ edits }) => edits),
      };
    },
  );
}
