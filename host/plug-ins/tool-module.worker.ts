import { pathToFileURL } from "node:url";
import { workerData } from "piscina";
import { loadTask } from "../../src/problems/load.ts";
import type { Task } from "../../src/problems/task.ts";
import { failureOf, jsonSchemaOf, type Tool } from "../../tools/define-tool.ts";
import { adopt, looksLikeTool } from "./adopt.ts";
import type { Call, CallResult, Card, Posting } from "./tool-module.ts";

const { path, problem } = workerData as Posting;

// What a tool prints must not end up in the JSON on standard output.
process.stdout.write = process.stderr.write.bind(process.stderr);

async function importTools(): Promise<Tool[]> {
  const exported = Object.values(await import(pathToFileURL(path).href));
  return Promise.all([...new Set(exported.flat())].filter(looksLikeTool).map(adopt));
}

let tools: Tool[] | undefined;
let task: Task | undefined;

const cardOf = (tool: Tool): Card => {
  const { name, description, provides, timeoutSeconds } = tool;
  return { name, description, provides, timeoutSeconds, parameters: jsonSchemaOf(tool) };
};

/** Makes a call or, given none, lists the module's tools. */
export default async function serve(call?: Call): Promise<CallResult> {
  try {
    tools ??= await importTools();
    task ??= await loadTask(problem.task, problem.settings);
    if (!call) return { json: JSON.stringify(tools.map(cardOf)) };
    const tool = tools.find(({ name }) => name === call.name)!;
    const context = { task, hypothesis: call.hypothesis };
    return { json: JSON.stringify((await tool.run(tool.schema.parse(call.input), context)) ?? null) };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}
