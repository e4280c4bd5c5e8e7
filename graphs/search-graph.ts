import { END, Send, START, StateGraph } from "@langchain/langgraph";
import type { SearchContext } from "./search-context.ts";
import { SearchState } from "./state.ts";
import { begin } from "./steps/begin.ts";
import { code, type Dispatch, dispatches } from "./steps/code.ts";
import { leaveUnplanned, plan } from "./steps/plan.ts";
import { record } from "./steps/record.ts";
import { chooseBeams, chooseByPolicy, select } from "./steps/select.ts";
import { verify } from "./steps/verify.ts";

const toCoders = (context: SearchContext) => (state: SearchState) =>
  state.jobs.length > 0 ? dispatches(context, state).map((dispatch) => new Send("code", dispatch)) : "record";

/** The paper's k beams all begin as the empty cascade, so where there are fewer, each draws for several. */
const samplesPerBeam = ({ settings: { samples, beams } }: SearchContext, { selected }: SearchState) =>
  samples * Math.ceil(beams / selected.length);

/** The planning graph: a goal tree, repairs from counterexamples, and backtracking. */
const inductionGraph = (context: SearchContext) =>
  new StateGraph(SearchState)
    .addNode("begin", (state) => begin(context, state))
    .addNode("select", (state) => select(context, state, chooseByPolicy))
    .addNode("plan", (state) => plan(context, state))
    .addNode("code", (dispatch: Dispatch) => code(context, dispatch))
    .addNode("verify", (state) => verify(context, state, true))
    .addNode("record", (state) => record(context, state))
    .addEdge(START, "begin")
    .addEdge("begin", "select")
    .addConditionalEdges("select", ({ selected }) => (selected.length > 0 ? "plan" : END), ["plan", END])
    .addConditionalEdges("plan", toCoders(context), ["code", "record"])
    .addEdge("code", "verify")
    .addConditionalEdges("verify", toCoders(context), ["code", "record"])
    .addEdge("record", "select");

/** The paper's flat search over the same coders and verifier: k beams, s samples, each law appended. */
const beamGraph = (context: SearchContext) =>
  new StateGraph(SearchState)
    .addNode("begin", (state) => begin(context, state))
    .addNode("contract", (state) => select(context, state, chooseBeams))
    .addNode("expand", (state) => leaveUnplanned(context, state, samplesPerBeam(context, state)))
    .addNode("code", (dispatch: Dispatch) => code(context, dispatch))
    .addNode("verify", (state) => verify(context, state, false))
    .addNode("record", (state) => record(context, state))
    .addEdge(START, "begin")
    .addEdge("begin", "contract")
    .addConditionalEdges("contract", ({ selected }) => (selected.length > 0 ? "expand" : END), [
      "expand",
      END,
    ])
    .addConditionalEdges("expand", toCoders(context), ["code", "record"])
    .addEdge("code", "verify")
    .addEdge("verify", "record")
    .addEdge("record", "contract");

/** The graph of the chosen strategy, uncompiled. Invoked on `{}` it starts, and on a state that it left it continues. */
export const searchGraph = (context: SearchContext) =>
  (context.settings.strategy === "beam" ? beamGraph(context) : inductionGraph(context)) as ReturnType<
    typeof inductionGraph
  >;
