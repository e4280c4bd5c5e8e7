import { readRuleFile } from "../host/rule-files.ts";
import { InputError } from "../src/input-error.ts";
import type { RuleFile } from "../src/rules/rule-file.ts";
import { parseRuleFile } from "../src/rules/rule-file.ts";

/** Laws as a caller has them: the path of a rule file or run, a parsed file, a search's result, or a law a string. */
export type RuleSource = string | RuleFile | { readonly ruleFile: string } | readonly string[];

export async function ruleFileFrom(source: RuleSource, daughter?: string): Promise<RuleFile> {
  if (typeof source === "string") return readRuleFile(source, daughter);
  if (Array.isArray(source) && source.every((law) => typeof law === "string"))
    return parseRuleFile(source.join("\n"));
  const given = source as Partial<RuleFile & { ruleFile: string }> | null;
  if (typeof given?.ruleFile === "string") return parseRuleFile(given.ruleFile);
  if (Array.isArray(given?.rules) && given.reading) return given as RuleFile;
  throw new InputError("The laws must be a path, a result, a parsed rule file or a list of strings.");
}
