import type { BaseCheckpointSaver } from "@langchain/langgraph";
import type { z } from "zod";
import type { Coder, Planner, Team } from "../agents/contracts.ts";
import type { ModelOptions } from "../agents/teams.ts";
import type { SelectionPolicy } from "../src/search/policy.ts";
import type { SearchSettings } from "../src/search/settings.ts";
import type { TraceEvent } from "../traces/events.ts";
import type { ToolSource } from "./plug-ins/load.ts";

/** Parts of the search that the caller replaces. No file can hold them, so a resumed run needs them again. */
export interface Agents {
  readonly planner?: Planner;
  readonly coders?: readonly Coder[];
  readonly policy?: SelectionPolicy;
  /** In place of the symbolic team, and of the one that `models` would add. */
  readonly teams?: readonly Team[];
}

/** How the caller watches a run and stops it. */
export interface Controls {
  /** Aborting it ends the search with the best so far, and the stop reason "interrupted". */
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: TraceEvent) => void;
  /** How many coders may work at once. It never changes the result. */
  readonly jobs?: number;
  /** The least time between two checkpoints. */
  readonly checkpointSeconds?: number;
}

/** Checkpoints kept outside a run folder. A search on a thread that has some continues from the last. */
export interface Thread {
  readonly checkpointer: BaseCheckpointSaver;
  readonly id: string;
  /** Awaited before each checkpoint, to store the events so far. A continued search numbers on from there. */
  readonly beforeCheckpoint?: () => void | Promise<void>;
}

export interface RunOptions extends Readonly<z.input<typeof SearchSettings>>, Agents, Controls {
  /** The run folder. Without one nothing is written. */
  readonly out?: string;
  readonly thread?: Thread;
  readonly models?: ModelOptions;
  /** Tools, LangChain tools, and paths of tool modules or MCP configurations. */
  readonly tools?: readonly ToolSource[];
  /** What reading the input had to say, for the trace and the result. */
  readonly notices?: readonly string[];
}
