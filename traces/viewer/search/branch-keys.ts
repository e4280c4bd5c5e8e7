import { baseOf, type Candidate, isNode } from "../../inspection/cascade.ts";
import { heirOf } from "../../inspection/outline.ts";
import { useKeys } from "../../ui/keys.ts";
import { adjust, type Route } from "../route.ts";
import { routeTo, useViewer } from "../viewer.ts";

/** Keys that move along the selected node's branch. Returns its neighbours there. A move also sets `kept`. */
export function useBranchKeys(kept: Route = {}) {
  const { trace, selected } = useViewer();
  const previous = baseOf(selected.value);
  const next = isNode(selected.value) ? heirOf(trace, selected.value) : undefined;
  const to = (target?: Candidate) => () => target && adjust({ ...routeTo(target), ...kept });
  useKeys({ "[": to(previous), "]": to(next), b: to(trace.best) });
  return { previous, next };
}
