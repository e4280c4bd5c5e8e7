import { Round, type Standing } from "../round.ts";
import type { SearchContext } from "../search-context.ts";
import type { Job, SearchUpdate } from "../state.ts";

/** What a `Send` carries to a coder. */
export type Dispatch = Standing & { readonly job: Job };

export async function code(context: SearchContext, { job, ...standing }: Dispatch): Promise<SearchUpdate> {
  const round = new Round(context, standing);
  const { node, goal, samples, feedback } = job;
  const coder = round.team.coders[job.coder]!;
  const { strategy, without } = context.settings;
  const appendOnly = strategy === "beam" || without.includes("insertion");
  const drafts = await round.ask(
    { agent: coder.name, role: "coder", node, goal: goal.id },
    (at) => coder.code(at, { goal, samples, appendOnly, feedback }),
    job.order,
  );
  return { answers: { job, drafts: drafts ?? [] } };
}
