import { startSandbox } from "../tools/sandbox/sandbox.ts";
import type { ModelCall, Usage } from "../traces/events.ts";
import type { Team } from "./contracts.ts";
import type { ModelOptions } from "./model/options.ts";
import { symbolicTeam } from "./symbolic/team.ts";

export type { ModelOptions };

/** What an earlier part of the run, or the run that is being replayed, had from its models. */
export interface PastCalls {
  /** A request that was made before is answered from these. */
  readonly calls: readonly ModelCall[];
  readonly spent: Usage;
  /** Whether any other request is an error, so that no server is touched. */
  readonly offline: boolean;
}

/** Who searches, in order. Models come second on the same tree, so they can only improve on the result. */
export async function teamsFor(models?: ModelOptions, past?: PastCalls): Promise<Team[]> {
  startSandbox();
  if (!models) return [symbolicTeam()];
  const { modelTeam } = await import("./model/team.ts");
  const team = await modelTeam(models, past);
  return models.alone ? [team] : [symbolicTeam(), team];
}
