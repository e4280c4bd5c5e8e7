import type { ModelOptions } from "../agents/teams.ts";
import type { Thread } from "../graphs/checkpoints.ts";
import type { SearchOptions } from "../graphs/search.ts";
import type { ToolSource } from "./plug-ins/load.ts";

export type { Agents, Controls } from "../graphs/options.ts";

export interface RunOptions extends Omit<SearchOptions, "tools"> {
  /** The run folder. Without one nothing is written. */
  readonly out?: string;
  /** Keeps the checkpoints outside a run folder. */
  readonly thread?: Thread;
  readonly models?: ModelOptions;
  /** Tools, LangChain tools, and paths of tool modules or MCP configurations. */
  readonly tools?: readonly ToolSource[];
}
