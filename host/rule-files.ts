import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { isProjectFile } from "../src/formats/source.ts";
import { InputError } from "../src/input-error.ts";
import { NotationError } from "../src/notation-error.ts";
import { parseRuleFile, type RuleFile } from "../src/rules/rule-file.ts";
import { nameOf, readText } from "./files.ts";

export const RULES_OF_RUN = "rules.txt";

export const DAUGHTERS_OF_RUN = "daughters";

/** A run folder stands for its rule file. */
export function rulePathOf(path: string): string {
  const isFolder = existsSync(path) && statSync(path).isDirectory();
  const daughters = join(path, DAUGHTERS_OF_RUN);
  if (isFolder && existsSync(daughters))
    throw new InputError(
      `${path} has a cascade for each daughter. Name one: ${readdirSync(daughters)
        .map((id) => join(daughters, id))
        .join(", ")}.`,
    );
  return isFolder ? join(path, RULES_OF_RUN) : path;
}

/** Parses a file of laws in any notation, and names the file in a fault. */
export async function readLaws<T>(path: string, parse: (text: string) => T): Promise<T> {
  const text = await readText(path);
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = `${nameOf(path)}${error instanceof NotationError ? "," : ":"} ${error.message}`;
    throw new InputError(message, { cause: error });
  }
}

/** Reads a rule file, or that of a run folder or a project. `daughter` chooses among those of a project. */
export async function readRuleFile(path: string, daughter?: string): Promise<RuleFile> {
  const projects = isProjectFile(path) ? await import("../src/problems/project-tasks.ts") : undefined;
  return readLaws(rulePathOf(path), (text) => {
    // A run that found no laws saves a file with its version. One with nothing at all is a mistake.
    if (text.trim() === "") throw new InputError("The rule file is empty.");
    return projects ? projects.ruleFileOfProject(text, daughter) : parseRuleFile(text);
  });
}
