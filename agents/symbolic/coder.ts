import { weightedOrder } from "../../src/random.ts";
import { basicActionSource } from "../../src/rules/basic-action.ts";
import { type Goal, leavesOf, WHOLE_LIST } from "../../src/search/goal.ts";
import { mapRules } from "../../src/search/hypothesis.ts";
import { correspondencesTool } from "../../tools/correspondences.ts";
import { moveTool } from "../../tools/moves.ts";
import type { Assignment, Coder, Draft, Situation } from "../contracts.ts";

async function draftsFor(goal: Goal, { task, tools, seed }: Situation, { appendOnly, strict }: Assignment) {
  const move = task.moves.find(({ name }) => name === goal.move) ?? task.moves[0]!;
  const found = await tools.call(moveTool(move), { goal, appendOnly, strict, seed });
  const drafts: Draft[] = found.map((edits) => ({
    edits: mapRules(edits, (rule) => basicActionSource(rule)),
  }));
  return goal.detour ? drafts : [...drafts, ...(await tools.proposals(goal, appendOnly))];
}

/**
 * With no plan to follow, each sample drafts a new law for a difference taken at random, as a sampled model would.
 * Nobody asks it to reconsider a law, though hidden forms must still be revised.
 */
async function sample(situation: Situation, assignment: Assignment): Promise<Draft[]> {
  const hidden = Object.keys(situation.hypothesis.lexicon).length > 0;
  const leaves = leavesOf(await situation.tools.call(correspondencesTool, {}));
  const differences = leaves.filter(({ level }) => hidden || level !== "revision");
  const allowed = ({ edits }: Draft) => edits.every(({ kind }) => kind === "insert" || kind === "revise");
  const drafts: Draft[] = [];
  for (const goal of weightedOrder(differences, (leaf) => leaf.promise, situation.seed)) {
    const draft = (await draftsFor(goal, situation, assignment)).find(allowed);
    if (draft && drafts.push(draft) === assignment.samples) break;
  }
  return drafts;
}

export const symbolicCoder: Coder = {
  name: "symbolic",
  async code(situation, assignment) {
    // A move scores its drafts exactly, so the words that one broke are no news to it.
    if (assignment.feedback) return [];
    return assignment.goal.id === WHOLE_LIST
      ? sample(situation, assignment)
      : draftsFor(assignment.goal, situation, assignment);
  },
};
