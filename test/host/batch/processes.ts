import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { onTestFinished, vi } from "vitest";
import { BIN, save, scratch } from "../../cli/verner.ts";

/** Starts the built command in the background. It is killed when the test ends. */
export function start(args: string[], { cwd = scratch(), env = {} } = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const ended = once(child, "close").then(([status]) => ({ status, ...output }));
  const kill = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(async () => void (await kill("SIGKILL")));
  return { output, ended, kill };
}

export const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 90_000, interval: 50 });

export const linesOf = (text: string) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A tool that makes each step wait, so that a search can be caught in the middle at no cost in CPU. */
export const slowTool = (ms: number) =>
  save(
    "slow.mjs",
    `import zod from ${JSON.stringify(pathToFileURL(createRequire(import.meta.url).resolve("zod")))};
     export default {
       name: "slow", description: "Waits.", provides: "goals", schema: zod.object({}),
       run: () => new Promise((resolve) => setTimeout(resolve, ${ms}, [])),
     };`,
  );

/** No cascade solves it, so its search goes on for all its steps. */
export const endless = (id: string, steps: number) => ({
  id,
  inputs: ["abc", "abc", "cde", "efg", "gha"],
  outputs: ["xbyz", "wbv", "yzduu", "uufq", "qhx"],
  options: { steps },
});
