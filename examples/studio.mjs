// The graph that langgraph.json names, for LangGraph Studio: see docs/library.md.
import { inductionSubgraph } from "verner";

export const graph = inductionSubgraph();
