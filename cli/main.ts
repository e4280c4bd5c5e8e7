#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { InputError } from "../src/input-error.ts";

const COMMANDS =
  "induce apply read check explain report evaluate family paradigm allophones prior grammar export import trace compare resume replay fork tools batch worker fetch experiment generate";

const program = new Command("verner")
  .description("Finds the ordered sound laws that turn ancestor words into their descendants.")
  .exitOverride();

for (const name of COMMANDS.split(" ")) {
  try {
    (await import(`./commands/${name}.ts`)).register(program);
  } catch (error) {
    if (!String(error).includes("Module not found in bundle")) throw error;
  }
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    console.error(`verner: ${error instanceof Error ? error.message : error}`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}
