import { readFileSync } from "node:fs";
import { END, MemorySaver, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { expect, test } from "vitest";
import { z } from "zod";
import { inductionSubgraph } from "../../../api/subgraph.ts";
import { runSearch } from "../../../host/run.ts";
import { inventedPairs, specOf } from "./invented.ts";

const { rules } = await runSearch(specOf(), { steps: 3 });

const parentOf = (subgraph: ReturnType<typeof inductionSubgraph>) =>
  new StateGraph(new StateSchema({ pairs: z.any().optional(), result: z.any().optional() }))
    .addNode("collect", () => ({ pairs: inventedPairs() }))
    .addNode("verner", subgraph)
    .addEdge(START, "collect")
    .addEdge("collect", "verner")
    .addEdge("verner", END)
    .compile({ checkpointer: new MemorySaver() });

const config = { configurable: { thread_id: "one" } };

test("as a node of another graph it gives the same rules, and its steps show in that graph's stream", async () => {
  const parent = parentOf(inductionSubgraph({ steps: 3 }));
  const seen = new Set<string>();
  for await (const [, update] of await parent.stream({}, { ...config, subgraphs: true }))
    seen.add(Object.keys(update)[0]!);
  expect([...seen]).toEqual(expect.arrayContaining(["select", "plan", "code", "verify", "record"]));
  expect((await parent.getState(config)).values.result.rules).toEqual(rules);
});

test("the parent's checkpointer continues it in the middle of the search", async () => {
  const selected: number[] = [];
  const onEvent = ({ type, step }) => {
    if (type === "select" && selected.push(step) === 3) throw new Error("crash");
  };
  const parent = parentOf(inductionSubgraph({ steps: 3, onEvent }));
  await expect(parent.invoke({}, config)).rejects.toThrow("crash");
  expect((await parent.invoke(null, config)).result.rules).toEqual(rules);
  expect(selected).toEqual([1, 2, 3, 3]);
});

test("the graph that langgraph.json names draws the search, and takes settings in its input", async () => {
  const [path, name] = JSON.parse(readFileSync("langgraph.json", "utf8")).graphs.verner.split(":");
  const graph = (await import(`${process.cwd()}/${path}`))[name];
  expect(Object.keys((await graph.getGraphAsync({ xray: true })).nodes)).toContain("induce:verify");
  expect((await graph.invoke({ pairs: inventedPairs(), settings: { steps: 3 } })).result.rules).toEqual(
    rules,
  );
});
