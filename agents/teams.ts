import type { SearchSettings } from "../src/search/settings.ts";
import { startSandbox } from "../tools/sandbox/sandbox.ts";
import type { PastCalls, Team } from "./contracts.ts";
import type { ModelOptions } from "./model/options.ts";
import { symbolicTeam } from "./symbolic/team.ts";

export type { ModelOptions };

/** Who searches, in order. Models come second on the same tree, so they can only improve on the result. */
export async function teamsFor(
  models?: ModelOptions,
  strategy: SearchSettings["strategy"] = "tree",
  past?: PastCalls,
): Promise<Team[]> {
  startSandbox();
  if (!models) return [symbolicTeam()];
  const { modelTeam } = await import("./model/team.ts");
  const team = await modelTeam(models, strategy, past);
  return models.alone ? [team] : [symbolicTeam(), team];
}
