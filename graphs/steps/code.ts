import type { Hypothesis } from "../../src/search/hypothesis.ts";
import { hypothesisAt, hypothesisNamed } from "../../src/search/tree.ts";
import { Round } from "../round.ts";
import type { SearchContext } from "../search-context.ts";
import type { Job, SearchState, SearchUpdate } from "../state.ts";

/** What a `Send` carries to the coders. LangGraph copies it, so it holds one hypothesis and not the tree. */
export interface Dispatch extends Pick<SearchState, "step" | "team"> {
  readonly lineage: string;
  readonly hypothesis: Hypothesis;
  readonly jobs: readonly Job[];
}

/** A `Send` costs about as much as a symbolic coder's call, so each takes several goals. */
const JOBS_PER_SEND = 8;

export function dispatches(
  { task }: SearchContext,
  { jobs, step, team, nodes, selected }: SearchState,
): Dispatch[] {
  return selected.flatMap((node) => {
    const here = jobs.filter((job) => job.node === node);
    return Array.from({ length: Math.ceil(here.length / JOBS_PER_SEND) }, (_, i) => ({
      step,
      team,
      lineage: nodes[node]!.lineage,
      hypothesis: hypothesisAt(task, nodes, node),
      jobs: here.slice(i * JOBS_PER_SEND, (i + 1) * JOBS_PER_SEND),
    }));
  });
}

export async function code(context: SearchContext, dispatch: Dispatch): Promise<SearchUpdate> {
  const round = new Round(context, dispatch);
  const hypothesis = hypothesisNamed(context.task, dispatch.lineage, dispatch.hypothesis);
  const { strategy, without } = context.settings;
  const appendOnly = strategy === "beam" || without.includes("insertion");
  const answer = async (job: Job) => {
    const { node, goal, samples, feedback } = job;
    const coder = round.team.coders[job.coder]!;
    const drafts = await round.ask(
      { agent: coder.name, role: "coder", node, goal: goal.id },
      hypothesis,
      (at) => coder.code(at, { goal, samples, appendOnly, feedback }),
      job.order,
    );
    return { job, drafts: drafts ?? [] };
  };
  return { answers: await Promise.all(dispatch.jobs.map(answer)) };
}
