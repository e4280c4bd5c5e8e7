import type { Team } from "../agents/contracts.ts";
import type { Task } from "../src/problems/task.ts";
import type { SearchSettings, StopReason } from "../src/search/settings.ts";
import type { Tool } from "../tools/define-tool.ts";
import type { StepEvent } from "../traces/events.ts";

/** What a graph works with and no checkpoint holds. */
export interface SearchContext {
  readonly task: Task;
  readonly settings: SearchSettings;
  readonly teams: readonly Team[];
  /** The user's tools, beside the built-in ones. */
  readonly tools: readonly Tool[];
  readonly emit: (event: StepEvent) => void;
  /** Reaches agents that wait on a model or a tool. */
  readonly signal?: AbortSignal;
  /**
   * Asked between steps. A reason ends the search with the best so far, and "pause" ends this invocation
   * alone. Either way, invoking the graph on the state that it left carries on as if it had not stopped.
   */
  readonly halt?: () => StopReason | "pause" | undefined;
}
