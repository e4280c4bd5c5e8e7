import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, extname } from "node:path";
import { z } from "zod";
import { allowedPath } from "../../host/allowed-folders.ts";
import { runSearch } from "../../host/run.ts";
import { InputError } from "../../src/input-error.ts";
import { reflexesSpec } from "../../src/problems/reflexes/task.ts";
import { count } from "../../src/reports/wording.ts";
import { AUTHOR, sessionTool } from "./session.ts";

/** A path under the allowed folders at which there is nothing yet, not even a link. */
export function newPath(path: string): string {
  const whole = allowedPath(path);
  if (lstatSync(whole, { throwIfNoEntry: false }))
    throw new InputError(`${whole} exists, and nothing is ever replaced. Choose a new name.`);
  return whole;
}

export const saveTool = sessionTool({
  name: "save",
  description:
    "Saves the work under a new name, and never replaces anything. A folder gets the laws as rules.txt, with all " +
    "the words and their marks: load and every verner command take it. A name ending in .txt gets the laws alone.",
  schema: z.strictObject({ path: z.string().min(1) }),
  async run(input, { session }) {
    const { words, rules, strata } = session.state;
    const path = newPath(input.path);
    const isRuleFile = extname(path).toLowerCase() === ".txt";
    if (!isRuleFile && /^\.[a-z]+$/i.test(extname(path)))
      throw new InputError(
        `Cannot save as ${extname(path)}. Name a folder, or a .txt file for the laws alone.`,
      );
    const laws = rules.map((rule) => ({ rule, author: AUTHOR }));
    const { ruleFile } = await runSearch(reflexesSpec({ ...words.list, laws, strata }), {
      steps: 0,
      out: isRuleFile ? undefined : path,
    });
    if (isRuleFile) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, ruleFile, { flag: "wx", flush: true });
    }
    const withWords = isRuleFile ? "" : ` and ${count(words.list.pairs.length, "word")}`;
    return `Saved ${count(rules.length, "law")}${withWords} in ${path}`;
  },
});
