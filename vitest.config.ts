import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/set-up.ts",
    setupFiles: ["test/register-hook.ts"],
    // The one more keeps the cores busy while a test waits for a time limit.
    maxWorkers: availableParallelism() + 1,
    // Files share their workers, so LangGraph is loaded, and the search compiled, once in each.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    tags: [
      {
        name: "slow",
        description: "Packaging, the manual, every option, pages, exports, kills, Postgres and TeX",
      },
    ],
    // Node itself runs the sources. Vitest makes each use of an import a call, which slows the search by a third.
    server: { deps: { external: [/^(?!.*\/(test|workbench|node_modules)\/).*\.(ts|js)$/, /\/dist\/cli\//] } },
  },
});
