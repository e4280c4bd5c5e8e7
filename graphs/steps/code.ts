import type { Hypothesis } from "../../src/search/hypothesis.ts";
import { hypothesisAt, hypothesisNamed } from "../../src/search/tree.ts";
import { Round } from "../round.ts";
import type { SearchContext } from "../search-context.ts";
import type { Job, SearchState, SearchUpdate } from "../state.ts";

/** What a `Send` carries to the coders. LangGraph copies it, so it holds their hypotheses and not the tree. */
export interface Dispatch extends Pick<SearchState, "step" | "team"> {
  readonly at: Readonly<Record<number, { readonly lineage: string; readonly hypothesis: Hypothesis }>>;
  readonly jobs: readonly Job[];
}

/** A `Send` costs about as much as a symbolic coder's call, so each takes several goals. */
const JOBS_PER_SEND = 8;
/** Each listens to one signal, and past ten listeners Node warns of a leak. */
const SENDS_AT_MOST = 8;

export function dispatches({ task }: SearchContext, { jobs, step, team, nodes }: SearchState): Dispatch[] {
  const size = Math.max(JOBS_PER_SEND, Math.ceil(jobs.length / SENDS_AT_MOST));
  return Array.from({ length: Math.ceil(jobs.length / size) }, (_, i) => {
    const share = jobs.slice(i * size, (i + 1) * size);
    const standing = ({ node }: Job) => [
      node,
      { lineage: nodes[node]!.lineage, hypothesis: hypothesisAt(task, nodes, node) },
    ];
    return { step, team, at: Object.fromEntries(share.map(standing)), jobs: share };
  });
}

export async function code(context: SearchContext, dispatch: Dispatch): Promise<SearchUpdate> {
  const round = new Round(context, dispatch);
  const { strategy, without } = context.settings;
  const appendOnly = strategy === "beam" || without.includes("insertion");
  const answer = async (job: Job) => {
    const { node, goal, samples, strict, feedback } = job;
    const { lineage, hypothesis } = dispatch.at[node]!;
    const coder = round.team.coders[job.coder]!;
    const drafts = await round.ask(
      { agent: coder.name, role: "coder", node, goal: goal.id },
      hypothesisNamed(context.task, lineage, hypothesis),
      (at) => coder.code(at, { goal, samples, appendOnly, strict, feedback }),
      job.order,
    );
    return { job, drafts: drafts ?? [] };
  };
  return { answers: await Promise.all(dispatch.jobs.map(answer)) };
}
