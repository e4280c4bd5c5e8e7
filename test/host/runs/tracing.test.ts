import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { awaitAllCallbacks } from "@langchain/core/callbacks/promises";
import { RunnableLambda } from "@langchain/core/runnables";
import { tool } from "@langchain/core/tools";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { inductionSubgraph } from "../../../api/subgraph.ts";
import { runSearch } from "../../../host/run.ts";
import { inventedPairs, specOf } from "./invented.ts";

test("nothing of a search goes to LangSmith, though the caller's own chains still do", async () => {
  let uploaded = "";
  const server = createServer((request, response) => {
    request.on("data", (chunk) => (uploaded += chunk)).on("end", () => response.end("{}"));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  vi.stubEnv("LANGSMITH_ENDPOINT", `http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  for (const name of [
    "LANGSMITH_TRACING",
    "LANGSMITH_TRACING_V2",
    "LANGCHAIN_TRACING",
    "LANGCHAIN_TRACING_V2",
  ])
    vi.stubEnv(name, "true");

  const tools = [
    tool(() => [], { name: "hunch", schema: z.object({}), metadata: { provides: "proposals" } }),
  ];
  const options = { steps: 1, tools };
  await runSearch(specOf(), options);
  await inductionSubgraph(options).invoke({ pairs: inventedPairs() });
  await inductionSubgraph(options)
    .withConfig({ tags: ["mine"] })
    .invoke({ pairs: inventedPairs() });
  await RunnableLambda.from(async () => (await runSearch(specOf(), options)).steps).invoke(
    "the caller's own input",
  );
  await awaitAllCallbacks();

  await vi.waitFor(() => expect(uploaded).toContain("the caller's own input"), 10_000);
  expect(uploaded.match(/hunch|protoform|select/)?.[0]).toBeUndefined();
  server.close();
});
