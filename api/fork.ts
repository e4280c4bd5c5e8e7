import { resolve } from "node:path";
import { settingsOf } from "../graphs/options.ts";
import type { RunResult } from "../graphs/result.ts";
import { RUN } from "../host/option-names.ts";
import { executeRun } from "../host/run.ts";
import { readRecord } from "../host/run-folder.ts";
import type { RunOptions } from "../host/run-options.ts";
import { recordOf, taskOf } from "../host/run-record.ts";
import { readTrace } from "../host/traces/read-trace.ts";
import { InputError } from "../src/input-error.ts";
import { checkOptions } from "../src/option-check.ts";
import { parseRule } from "../src/rules/parse.ts";
import { lawReading } from "../src/rules/print.ts";
import { applyEdits, mapRules } from "../src/search/hypothesis.ts";
import { ancestry } from "../traces/reading/trace.ts";

export interface ForkOptions extends RunOptions {
  /** The node of the search tree to start from. Default: the best. */
  readonly node?: number;
}

/** A run's task, and the hypothesis at one of its nodes. It reads only the trace, so the run may be live. */
export async function hypothesisOfRun(run: string, id?: number) {
  const record = readRecord(run);
  const { nodes, best } = await readTrace(run);
  const node = id === undefined ? best : nodes[id];
  if (!node) throw new InputError(`${run} has no node ${id}. Its nodes are 0 to ${nodes.length - 1}.`);
  const task = await taskOf(record);
  let hypothesis = task.start;
  for (const { edits, author } of ancestry(node).slice(1))
    hypothesis = applyEdits(
      hypothesis,
      mapRules(edits, (rule) => parseRule(rule, lawReading(task.reading))),
      author,
    );
  return { record, node: node.id, task, hypothesis };
}

/**
 * Starts a new run from a node of an earlier one, with its words and, where no other is given, its settings.
 * Models and tools take part only if they are named again.
 */
export async function fork(run: string, options: ForkOptions = {}): Promise<RunResult> {
  checkOptions(options, [...RUN, "node"]);
  const { record, node, hypothesis } = await hypothesisOfRun(run, options.node);
  const settings = settingsOf(options, record.settings);
  const { length } = hypothesis.laws;
  if (length > (settings.maxRules ?? length))
    throw new InputError(`Node ${node} has ${length} rules already, and ${settings.maxRules} are allowed.`);
  const leftOut = [
    ...(record.models && !options.models ? ["models"] : []),
    ...(record.tools.length > 0 && !options.tools?.length ? ["tools"] : []),
  ];
  const notices = leftOut.map(
    (what) => `The fork runs without the ${what} of ${run}, which were not named again.`,
  );
  const origin = { run: resolve(run), node, hypothesis };
  return executeRun({ ...recordOf(record.task, { ...options, notices }), settings, fork: origin }, options);
}
