import type { RunResult } from "../graphs/result.ts";
import type { Controls } from "../host/run-options.ts";
import { count } from "../src/reports/wording.ts";
import type { StopReason } from "../src/search/settings.ts";
import { startSandbox } from "../tools/sandbox/sandbox.ts";
import { printNotices } from "./input-options.ts";
import { interruptible } from "./interruption.ts";
import { opinionsText } from "./opinions-text.ts";
import { searchProgress } from "./search-progress.ts";

const ENDINGS: Record<StopReason, string> = {
  solved: "Solved",
  "no-open-goals": "No goal left that pays",
  "step-limit": "Stopped at the limit of steps or proposals",
  "rule-limit": "Stopped at the limit of rules",
  "time-limit": "Stopped at the time limit",
  "token-limit": "Stopped at the limit of tokens",
  interrupted: "Interrupted",
};

/** Who proposed which laws, unless the symbolic coder proposed them all unaided. */
function credits({ authors, usage }: RunResult): string[] {
  const tokens = usage.inputTokens + usage.outputTokens;
  if (tokens === 0 && authors.every((author) => author === "symbolic" || author === "user")) return [];
  const lawsOf = (name: string) =>
    authors.flatMap((author, at) => (author === name ? at + 1 : [])).join(", ");
  const names = [...new Set(authors)].map((name) => `${name} (${lawsOf(name)})`);
  return [
    ...(names.length > 0 ? [`Laws proposed by: ${names.join("; ")}`] : []),
    ...(tokens > 0 ? [`Tokens: ${usage.inputTokens} in, ${usage.outputTokens} out`] : []),
  ];
}

function ending({ stopReason, steps, seconds, run }: RunResult): string[] {
  const unfinished = stopReason === "interrupted" || stopReason === "time-limit";
  return [
    `${ENDINGS[stopReason]} after ${count(steps, "step")} (${seconds.toFixed(1)} s). Saved in ${run}`,
    ...(unfinished ? [`This is the best so far. Continue with: verner resume ${run}`] : []),
  ];
}

/** Makes a run: shows its progress, stops it on Ctrl-C, and prints its result. */
export async function showRun<Result extends RunResult>(
  flags: { json?: boolean },
  call: (controls: Controls, status: (text: string) => void) => Promise<Result>,
) {
  // The sandbox's thread starts while the call is still loading LangGraph.
  startSandbox();
  const told = new Set<string>();
  const result = await interruptible((signal) => {
    const { onEvent, status, stop } = searchProgress(signal, told);
    return call({ signal, onEvent }, status).finally(stop);
  });
  printNotices(result.notices.filter((notice) => !told.has(notice)));
  if (flags.json) console.log(JSON.stringify(result));
  else {
    const { printResult } = await import(`./results/${result.kind}.ts`);
    console.log([printResult(result).trimEnd(), ...credits(result), ...opinionsText(result)].join("\n"));
  }
  if (!flags.json || result.stopReason === "interrupted") console.error(["", ...ending(result)].join("\n"));
  return result;
}
