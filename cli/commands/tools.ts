import type { Command } from "commander";
import type { ToolListing } from "../../api/tools-by-hand.ts";
import { InputError } from "../../src/input-error.ts";
import { addSomeLearningOptions, wholeNumber } from "../learning.ts";

const EXAMPLES = `
A tool module runs with your rights.

Examples:
  verner tools
  verner tools align '{"from": "taŋata", "to": "kanaka"}'
  verner tools natural_classes '{"sounds": ["p", "t"]}' --run runs/hawaiian
  verner tools ruki --tool ./ruki.mjs`;

function argumentsIn(text: string): Record<string, unknown> {
  try {
    const input = JSON.parse(text);
    if (input?.constructor !== Object) throw new Error("it is not an object");
    return input;
  } catch (error) {
    throw new InputError(`A tool's arguments must be a JSON object: ${(error as Error).message}`);
  }
}

function entry({ name, description, builtIn, provides, parameters }: ToolListing) {
  const required = (parameters.required ?? []) as string[];
  const names = Object.keys(parameters.properties ?? {}).map((key) =>
    required.includes(key) ? key : `${key}?`,
  );
  const note = builtIn ? "  [built in]" : provides ? `  [provides ${provides}]` : "";
  return `${name}(${names.join(", ")})${note}\n  ${description}`;
}

export function register(program: Command) {
  const command = program
    .command("tools")
    .summary("list the tools, or call one by hand")
    .argument("[name]", "the tool to call")
    .argument("[arguments]", "its arguments, as a JSON object", "{}")
    .option("--run <dir>", "the run whose words and laws the tool sees")
    .option("--node <n>", "the node of that run (default: the best)", wholeNumber(0))
    .addHelpText("after", EXAMPLES);
  addSomeLearningOptions(command, ["tool", "json"]).action(
    async (name: string | undefined, text: string, { tool: tools, run, node, json }) => {
      const { callTool, listTools } = await import("../../api/tools-by-hand.ts");
      if (name === undefined) {
        const listed = await listTools(tools);
        console.log(json ? JSON.stringify(listed) : listed.map(entry).join("\n"));
      } else {
        const answer = await callTool(name, argumentsIn(text), { tools, run, node });
        console.log(JSON.stringify(answer ?? null, null, json ? 0 : 2));
      }
    },
  );
}
