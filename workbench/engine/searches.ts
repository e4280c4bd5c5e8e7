import type { Best } from "../../graphs/result.ts";
import { search } from "../../graphs/search.ts";
import type { Evidence } from "../../src/evidence/evidence.ts";
import type { Line, Project } from "../../src/formats/project.ts";
import { cascadeKeyOf, linesOf, withGrades, withLines } from "../../src/formats/project.ts";
import type { Entries } from "../../src/problems/hidden/hidden-forms.ts";
import { affixesOf, entriesOf } from "../../src/problems/project-tasks.ts";
import type { ReflexData } from "../../src/problems/reflexes/task.ts";
import { reflexesSpec } from "../../src/problems/reflexes/task.ts";
import type { TaskSpec } from "../../src/problems/task.ts";
import { strataWith } from "../../src/rules/entering.ts";
import type { TypedLaws } from "../../src/rules/law-text.ts";
import { withLaws } from "../../src/rules/law-text.ts";
import { parseRuleFile } from "../../src/rules/rule-file.ts";
import type { Stratum } from "../../src/rules/stratum.ts";
import type { Law } from "../../src/search/hypothesis.ts";
import type { TraceEvent } from "../../traces/events.ts";
import { cascadeOf } from "../../traces/inspection/cascade.ts";
import { buildTrace } from "../../traces/reading/build-trace.ts";
import { score } from "./evidence.ts";
import { paradigmSpec } from "./inflections.ts";
import { lawsIn } from "./lists.ts";
import { inPageTerms } from "./page-terms.ts";
import { inflectionsOf, listOf } from "./tables.ts";

/** What a search says of itself while it runs. */
export interface Progress {
  readonly status?: string;
  /** The laws so far, as they would be typed. */
  readonly lines?: readonly Line[];
}

export interface Running {
  readonly signal: AbortSignal;
  readonly onProgress: (progress: Progress) => void;
}

export async function traced<Findings>(
  spec: TaskSpec,
  { signal, onProgress }: Running,
  onBest?: (best: Best) => void,
) {
  const events: TraceEvent[] = [];
  const onEvent = (event: TraceEvent) => {
    events.push(event);
    if (event.type === "select") onProgress({ status: `Searching: step ${event.step}` });
  };
  return { result: await search<Findings>(spec, { signal, onEvent, onBest }), events };
}

/** The laws that a search starts from: all, or `afresh` only those that are locked. */
function startOf({ file, laws }: TypedLaws, afresh: boolean): { laws?: Law[] } {
  const all = file.rules.map((rule, at) => ({ rule, author: "user", fixed: laws[at]!.locked }));
  const start = all.filter(({ fixed }) => fixed || !afresh);
  return start.length > 0 ? { laws: start } : {};
}

export function reflexDataOf(project: Project, typed: TypedLaws, afresh: boolean): ReflexData {
  const { notices, ...list } = listOf(project);
  const strata = afresh
    ? []
    : strataWith(
        typed.file,
        list.pairs.map(({ stratum }) => stratum),
      );
  return { ...list, ...startOf(typed, afresh), ...(strata.length > 0 && { strata }) };
}

function specOf(project: Project, typed: TypedLaws, afresh: boolean): TaskSpec {
  if (project.kind !== "paradigm") return reflexesSpec(reflexDataOf(project, typed, afresh));
  const { paradigm, columns } = inflectionsOf(project);
  const start = startOf(typed, afresh);
  return paradigmSpec({ ...paradigm, ...start, ...(start.laws && { affixes: entriesOf(project, columns) }) });
}

/** `found` is absent if it was stopped before its laws derived more words than those of the project. */
export async function findLaws(running: Running, project: Project, afresh: boolean) {
  const key = cascadeKeyOf(project);
  const typed = lawsIn(project, key);
  const linesWith = (rules: readonly string[], strata?: readonly Stratum[]) =>
    withLaws(linesOf(project, key), typed, rules, strata);
  const { result, events } = await traced<Partial<Evidence>>(
    specOf(project, typed, afresh),
    running,
    ({ rules }) => running.onProgress({ lines: linesWith(rules) }),
  );
  const { strata = [] } = parseRuleFile(result.ruleFile);
  const lines = withGrades(
    linesWith(result.rules, project.kind === "reflexes" ? strata : undefined),
    result.laws,
  );
  const entries = () => cascadeOf(buildTrace(events, { name: project.name }).best).lexicon as Entries;
  const affixes =
    project.kind === "paradigm" ? affixesOf(entries(), inflectionsOf(project).columns) : project.affixes;
  const isBehind = () => {
    const { mended, broken } = score({ ...withLines(project, key, lines), affixes }, key, project).lists[0]!;
    return mended.length <= broken.length;
  };
  const found = running.signal.aborted && isBehind() ? undefined : { lines, affixes };
  return { found, notices: result.notices.map(inPageTerms), events };
}
