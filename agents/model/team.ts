import { descend } from "../../src/search/policy.ts";
import type { SearchSettings } from "../../src/search/settings.ts";
import type { PastCalls, Team } from "../contracts.ts";
import { symbolicCoder } from "../symbolic/coder.ts";
import { TokenBudget } from "./budget.ts";
import { ChatModel } from "./chat-model.ts";
import { modelCoder } from "./coder.ts";
import { lawCoder } from "./law-coder.ts";
import { type ModelOptions, type ModelSettings, modelSettingsOf } from "./options.ts";
import { differencesPlanner, modelPlanner, symbolicReviewer } from "./planner.ts";

/** A model's step costs thousands of times a symbolic one, so it gives up sooner and takes no detours. */
const EFFORT = { patience: 2, detours: { most: 0, perLaw: 0 }, strictGoals: 0 };

/** One way to use models. */
interface Method {
  readonly tokens: number;
  /** After this many unanswered questions in a row, a model is given up. */
  readonly patience: number;
  team(models: readonly ChatModel[], settings: ModelSettings): Team;
}

/** Many small questions, each for one law: the method of Naik et al. 2024, and all that a model tuned on it knows. */
const SAMPLING: Method = {
  tokens: 500_000,
  patience: 5,
  team: (models, settings) => ({
    planner: differencesPlanner,
    // The symbolic coder comes first, so it wins ties.
    coders: [...(settings.alone ? [] : [symbolicCoder]), ...models.map((model) => lawCoder(model, settings))],
    effort: { ...EFFORT, goalsPerStep: 3, repairs: 0, ...(!settings.alone && { steps: 12 }) },
  }),
};

/** A few large questions. A step is one review of the best cascade, the edits that answer it, and one revision. */
const REVIEWING: Method = {
  tokens: 100_000,
  patience: 2,
  team: (models, settings) => ({
    planner: settings.planner === "symbolic" ? symbolicReviewer : modelPlanner(models[0]!, settings),
    coders: models.map((model) => modelCoder(model, settings)),
    policy: descend,
    mostSteps: settings.reviews,
    effort: { ...EFFORT, steps: settings.reviews, repairs: 1, doubtsSolutions: true },
  }),
};

/** The models of one search, each of which has been found to be there. */
export async function modelTeam(
  options: ModelOptions,
  strategy: SearchSettings["strategy"],
  past?: PastCalls,
): Promise<Team> {
  const settings = modelSettingsOf(options);
  const method = strategy === "beam" || settings.prompt === "short" ? SAMPLING : REVIEWING;
  const budget = new TokenBudget(settings.tokenBudget ?? method.tokens);
  if (past) budget.spend(past.spent);
  const models = settings.models.map(
    (model) => new ChatModel(model, settings, budget, method.patience, past),
  );
  await Promise.all(models.map((model) => model.greet()));
  return {
    ...method.team(models, settings),
    exhausted() {
      // What is left would pass for all that the models could find.
      if (settings.alone && models.every((model) => model.givenUp))
        throw new Error("no model answers any more, so the search cannot go on");
      return budget.exhausted;
    },
  };
}
