import { END, type LangGraphRunnableConfig, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { z } from "zod";
import type { Thread } from "../graphs/checkpoints.ts";
import { settingsOf } from "../graphs/options.ts";
import type { RunResult } from "../graphs/result.ts";
import type { SearchContext } from "../graphs/search-context.ts";
import { searchGraph } from "../graphs/search-graph.ts";
import { AGENTS, PAIRS, SETTINGS } from "../host/option-names.ts";
import { executeRun } from "../host/run.ts";
import type { RunOptions } from "../host/run-options.ts";
import { recordOf } from "../host/run-record.ts";
import { UntracedGraph } from "../host/tracing.ts";
import type { Evidence } from "../src/evidence/evidence.ts";
import { type PairOptions, wordListOf } from "../src/formats/pairs.ts";
import type { Json } from "../src/json.ts";
import { checkOptions } from "../src/option-check.ts";

/** A parent graph keeps the checkpoints, and has a signal of its own. */
export type SubgraphOptions = Omit<RunOptions, "out" | "thread" | "signal" | "notices"> & PairOptions;

const InductionState = new StateSchema({
  pairs: z.array(z.object({ protoform: z.string(), reflex: z.string(), gloss: z.string().optional() })),
  /** In place of those that the graph was made with. */
  settings: z.record(z.string(), z.json()).optional(),
  result: z.custom<RunResult<Evidence>>().optional(),
});

/** The place in the parent graph's checkpoints that belongs to this call of its node, if it keeps any. */
function threadOf({ configurable = {} }: LangGraphRunnableConfig): Thread | undefined {
  const { __pregel_checkpointer: checkpointer, thread_id: id, checkpoint_ns: node } = configurable;
  return checkpointer && id !== undefined ? { checkpointer, id, namespace: `${node}|search` } : undefined;
}

/**
 * Induction as a compiled LangGraph graph from `pairs` to `result`, for a node of another graph or for
 * LangGraph Studio. The search is its subgraph, so its steps show in streams and are checkpointed.
 */
export function inductionSubgraph(options: SubgraphOptions = {}) {
  checkOptions(options, [
    ...SETTINGS,
    ...AGENTS,
    ...PAIRS,
    "models",
    "tools",
    "onEvent",
    "onBest",
    "jobs",
    "checkpointSeconds",
  ]);
  const defaults = settingsOf(options);
  // Only drawn, never run: each search has a graph of the same shape, bound to its own words.
  const outline = searchGraph({ settings: defaults } as SearchContext).compile();

  async function induce(state: typeof InductionState.State, config: LangGraphRunnableConfig) {
    const { notices, ...data } = wordListOf(state.pairs, options);
    const record = recordOf({ kind: "reflexes", data: data as unknown as Json }, { ...options, notices });
    const settings = settingsOf(state.settings ?? {}, defaults);
    const nesting = { checkpointSeconds: 0, ...options, nested: true, thread: threadOf(config) };
    return { result: (await executeRun({ ...record, settings }, nesting)) as RunResult<Evidence> };
  }

  const graph = new StateGraph(InductionState)
    .addNode("induce", induce, { subgraphs: [outline] })
    .addEdge(START, "induce")
    .addEdge("induce", END)
    .compile({ name: "verner" });
  return Object.setPrototypeOf(graph, UntracedGraph.prototype) as typeof graph;
}
