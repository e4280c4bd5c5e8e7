import type { Team } from "../agents/contracts.ts";
import type { Task } from "../src/problems/task.ts";
import type { Drafter } from "../src/search/move.ts";
import type { SearchSettings, StopReason } from "../src/search/settings.ts";
import type { Tool } from "../tools/define-tool.ts";
import type { StepEvent } from "../traces/events.ts";
import type { SearchState } from "./state.ts";

/** What a graph works with and no checkpoint holds. */
export interface SearchContext {
  readonly task: Task;
  readonly settings: SearchSettings;
  readonly teams: readonly Team[];
  /** The user's tools, beside the built-in ones. */
  readonly tools: readonly Tool[];
  /** Where the moves are run, if not all on this thread. */
  readonly drafter?: Drafter;
  readonly emit: (event: StepEvent) => void;
  /** Aborted by the caller or by `clock`. It reaches agents that wait on a model or a tool. */
  readonly signal?: AbortSignal;
  /** Aborted at the time limit. */
  readonly clock?: AbortSignal;
  /** For a replay: the step at which the original was stopped from outside. */
  readonly stopAt?: { readonly step: number; readonly reason: StopReason };
  /** Awaited before each step. Invoking the graph on that state carries on from there. */
  readonly betweenSteps?: (state: SearchState) => Promise<void>;
}
