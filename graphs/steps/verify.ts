import type { Feedback } from "../../agents/contracts.ts";
import { verify as runVerifier } from "../../agents/verifier.ts";
import { hypothesisAt } from "../../src/search/tree.ts";
import { Round } from "../round.ts";
import type { SearchContext } from "../search-context.ts";
import type { Job, Proposal, SearchState, SearchUpdate } from "../state.ts";

const costOf = ({ verdict }: Proposal) => ("failure" in verdict ? Number.MAX_VALUE : verdict.cost);

/** What a coder should hear of its best proposal, if that failed or broke words. Groups are always answered. */
function feedbackOn(proposals: readonly Proposal[]): Feedback | undefined {
  const best = proposals.toSorted((a, b) => costOf(a) - costOf(b))[0];
  if (!best) return undefined;
  const { draft, verdict } = best;
  const verdicts = proposals.map(({ draft, verdict }) => ({ draft, verdict }));
  if ("failure" in verdict) return { draft, reason: verdict.failure, broken: [], verdicts };
  const { edits, broken } = verdict;
  return broken.length > 0 || draft.group ? { draft, edits, broken, verdicts } : undefined;
}

/** Verifies the coders' answers, and sends counterexamples back while repairs are left. */
export async function verify(
  context: SearchContext,
  state: SearchState,
  repairing: boolean,
): Promise<SearchUpdate> {
  const round = new Round(context, state);
  const proposals = [...state.proposals];
  const jobs: Job[] = [];
  for (const node of state.selected) {
    const answers = state.answers.filter(({ job, drafts }) => job.node === node && drafts.length > 0);
    if (answers.length === 0) continue;
    const verdicts = await round.ask(
      { agent: "verifier", role: "verifier", node },
      hypothesisAt(context.task, state.nodes, node),
      (at) =>
        runVerifier(
          at,
          answers.flatMap((answer) => answer.drafts),
          context.settings.maxRules,
        ),
    );
    if (!verdicts) break;
    for (const { job, drafts } of answers) {
      const [goal, { attempt }] = [job.goal.id, job];
      const first = proposals.length;
      for (const draft of drafts) {
        const id = `${round.step}.${proposals.length + 1}`;
        const author = draft.author ?? round.team.coders[job.coder]!.name;
        round.emit({
          type: "proposal",
          proposal: id,
          node,
          goal: draft.goal ?? goal,
          agent: author,
          attempt,
          edits: draft.edits,
        });
        proposals.push({ id, node, goal, author, draft, verdict: verdicts.shift()! });
      }
      const feedback = repairing && attempt < round.effort.repairs && feedbackOn(proposals.slice(first));
      if (feedback) jobs.push({ ...job, attempt: attempt + 1, feedback });
    }
  }
  return { proposals, jobs, answers: null };
}
