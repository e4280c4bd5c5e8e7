import type { Best } from "../../graphs/result.ts";
import { search } from "../../graphs/search.ts";
import type { Reconstruction } from "../../src/evidence/reconstruction.ts";
import { reconstructionOf } from "../../src/evidence/reconstruction.ts";
import type { Project } from "../../src/formats/project.ts";
import { lawTextOf } from "../../src/formats/project.ts";
import type { Ancestry } from "../../src/problems/family/ancestry.ts";
import { Branches } from "../../src/problems/family/branches.ts";
import type { FamilyTable } from "../../src/problems/family/table.ts";
import { familySpec } from "../../src/problems/family/table.ts";
import type { Entries } from "../../src/problems/hidden/hidden-forms.ts";
import { familyIn } from "../../src/problems/project-tasks.ts";
import { reflexesSpec } from "../../src/problems/reflexes/task.ts";
import type { TaskSpec } from "../../src/problems/task.ts";
import { withLaws } from "../../src/rules/law-text.ts";
import { parseRuleFile } from "../../src/rules/rule-file.ts";
import type { TraceEvent } from "../../traces/events.ts";
import { cascadeOf } from "../../traces/inspection/cascade.ts";
import { buildTrace } from "../../traces/reading/build-trace.ts";
import { lawsIn, paradigmSpec, reflexDataOf } from "./analysis.ts";
/** What a search says of itself while it runs. */
export interface Progress {
  readonly status: string;
  /** The laws so far, as they would be typed. */
  readonly text?: string;
}

export interface Running {
  readonly signal: AbortSignal;
  readonly onProgress: (progress: Progress) => void;
}

async function traced<Findings>(
  spec: TaskSpec,
  { signal, onProgress }: Running,
  textOf?: (rules: readonly string[]) => string,
) {
  const events: TraceEvent[] = [];
  const onEvent = (event: TraceEvent) => {
    events.push(event);
    if (event.type === "select") onProgress({ status: `Searching: step ${event.step}` });
  };
  const onBest = ({ rules, steps }: Best) =>
    onProgress({ status: `Searching: step ${steps}`, text: textOf?.(rules) });
  return { result: await search<Findings>(spec, { signal, onEvent, onBest }), events };
}

/** Searches on from the project's laws, or for a table of inflections from none. */
export async function findLaws(running: Running, project: Project) {
  const spec = project.kind === "paradigm" ? paradigmSpec(project) : reflexesSpec(reflexDataOf(project));
  const typed = lawsIn(project);
  const textOf = (rules: readonly string[]) => withLaws(lawTextOf(project), typed, rules);
  const { result, events } = await traced(spec, running, textOf);
  const { lexicon } = cascadeOf(buildTrace(events, { name: project.name }).best);
  const affixes = project.kind === "paradigm" ? (lexicon as Entries) : undefined;
  return { text: textOf(result.rules), affixes, notices: result.notices, events };
}

export interface FamilyFindings {
  readonly table: FamilyTable;
  readonly found: Reconstruction;
  /** Whether it was stopped before every branch had its laws. */
  readonly isPartial: boolean;
}

export async function reconstruct(
  running: Running,
  project: Project,
): Promise<FamilyFindings & { events: TraceEvent[] }> {
  const { signal, onProgress } = running;
  const { table } = familyIn(project);
  const { result, events } = await traced<Ancestry>(familySpec(table), running);
  const branches = new Branches(table, result.nodes);
  for (const [done, node] of branches.levels.flat().entries()) {
    onProgress({ status: `Finding the laws: ${done} of ${result.nodes.length - 1} branches` });
    const task = !signal.aborted && branches.taskOf(node);
    if (task)
      branches.laws[node] = parseRuleFile((await search(reflexesSpec(task.data), { signal })).ruleFile).rules;
  }
  return { table, found: reconstructionOf(result, branches), isPartial: signal.aborted, events };
}
