import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/set-up.ts",
    // By default one core is left idle, which on a machine with two doubles the time.
    maxWorkers: "100%",
    // Files share their workers, so LangGraph is loaded, and the search compiled, once a core.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    tags: [{ name: "slow", description: "Packaging, Postgres and TeX, which `npm run test:slow` runs" }],
    // Node runs what is built, as it does for users.
    server: { deps: { external: [/\/dist\/(cli|library)\//] } },
  },
});
