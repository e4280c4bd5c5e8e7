import type { Coder, PastCalls, Team } from "../contracts.ts";
import { symbolicCoder } from "../symbolic/coder.ts";
import { TokenBudget } from "./budget.ts";
import { ChatModel } from "./chat-model.ts";
import { modelCoder } from "./coder.ts";
import { type ModelOptions, modelSettingsOf } from "./options.ts";
import { MODEL_GOAL } from "./plan-edits.ts";
import { differencesFirst, modelPlanner } from "./planner.ts";

/** A model's step costs thousands of times a symbolic one, so it takes fewer goals and gives up sooner. */
const EFFORT = {
  goalsPerStep: 3,
  patience: 2,
  repairs: 1,
  detours: { most: 0, perLaw: 0 },
  opensStrictly: false,
};
const STEPS_AFTER_SYMBOLIC = 12;

/** Serves the goals that a model adds or brings forward. It comes first, so it wins ties. */
const symbolicPartner: Coder = {
  name: symbolicCoder.name,
  code: async (situation, assignment) =>
    assignment.goal.id.startsWith(MODEL_GOAL) ? [] : symbolicCoder.code(situation, assignment),
};

/** The models of one search, each of which has been found to be there. */
export async function modelTeam(options: ModelOptions, past?: PastCalls): Promise<Team> {
  const settings = modelSettingsOf(options);
  const budget = new TokenBudget(settings.tokenBudget);
  if (past) budget.spend(past.spent);
  const models = settings.models.map((model) => new ChatModel(model, settings, budget, past));
  await Promise.all(models.map((model) => model.greet()));
  const coders = models.map((model) => modelCoder(model, settings));
  // A model that was tuned on the short prompt knows nothing of plans.
  const plans = (settings.planner ?? (settings.prompt === "full" ? "model" : "symbolic")) === "model";
  return {
    planner: plans ? modelPlanner(models[0]!) : differencesFirst,
    coders: settings.alone ? coders : [symbolicPartner, ...coders],
    effort: settings.alone ? EFFORT : { ...EFFORT, steps: STEPS_AFTER_SYMBOLIC },
    exhausted() {
      // What is left would pass for all that the models could find.
      if (settings.alone && models.every((model) => model.givenUp))
        throw new Error("no model answers any more, so the search cannot go on");
      return budget.exhausted;
    },
  };
}
