#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { InputError } from "../src/input-error.ts";

/** Each is a file of ./commands. */
const COMMANDS = {
  "Find laws:": ["workbench", "induce", "evaluate", "paradigm", "allophones", "mcp"],
  "Compare languages:": ["reconstruct", "predict", "family"],
  "Use and weigh laws:": [
    "read",
    "apply",
    "ancestors",
    "etymologies",
    "check",
    "explain",
    "report",
    "export",
    "import",
  ],
  "Look into runs:": ["trace", "compare", "resume", "replay", "fork", "tools"],
  "Many tasks:": ["batch", "worker", "fetch"],
  "Research:": ["experiment", "generate", "prior", "grammar"],
};

const EXAMPLES = `
Examples:
  verner induce examples/hawaiian.tsv --out runs/hawaiian
  verner apply runs/hawaiian new-words.txt
  verner trace runs/hawaiian --html trace.html
  verner induce --help`;

/** Commander's faults and the commands' summaries, set like every other message. */
const sentence = (text: string) =>
  text.replace(/^./, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");

const { version, description } = createRequire(import.meta.url)("#package");
const program = new Command("verner")
  .description(sentence(description))
  .version(version)
  .helpCommand(false)
  .addHelpText("after", EXAMPLES)
  .configureHelp({
    subcommandTerm: (command) =>
      `${command.name()} ${command.usage().replace(/\[options\] ?/, "")}`.trimEnd(),
    commandDescription: (command) => command.description() || sentence(command.summary()),
  })
  .configureOutput({
    outputError: (text, write) =>
      write(text.replace(/^error: (.*)/, (_, fault) => `verner: ${sentence(fault)}`)),
  })
  .exitOverride();

// A command that is named is loaded alone, which keeps its start short.
const named = Object.values(COMMANDS)
  .flat()
  .find((name) => name === process.argv[2]);
for (const [group, names] of Object.entries(COMMANDS)) {
  program.commandsGroup(group);
  for (const name of names)
    if (!named || name === named) (await import(`./commands/${name}.ts`)).register(program);
}

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`verner: cannot write the output: ${error.message}`);
  process.exit(error.code === "EPIPE" ? undefined : 1);
});
// With 2>&1 the notices go down the same pipe.
process.stderr.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    console.error(`verner: ${error instanceof Error ? error.message : error}`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}
