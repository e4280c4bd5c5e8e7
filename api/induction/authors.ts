import { dirname } from "node:path";
import type { RunSummary } from "../../graphs/result.ts";
import { holdsRun, savedResult } from "../../host/run-folder.ts";
import { printRule } from "../../src/rules/print.ts";
import { parseRuleFile, type RuleFile } from "../../src/rules/rule-file.ts";
import type { RuleSource } from "../rule-source.ts";

/** The result that some laws come from: that of a run, of a file in a run's folder, or the result itself. */
function resultBehind(source: RuleSource): Partial<RunSummary> | undefined {
  if (typeof source !== "string") return source as Partial<RunSummary>;
  const run = [source, dirname(source)].find(holdsRun);
  return run === undefined ? undefined : savedResult(run);
}

/** Who proposed each law of a rule file. One that its run did not find, as after an edit by hand, is the user's. */
export function authorsOf(source: RuleSource, { rules }: RuleFile): string[] {
  const result = resultBehind(source);
  const found = new Map<string, string | undefined>();
  for (const { ruleFile, authors } of result ? [...(result.alternatives ?? []), result] : [])
    if (ruleFile && authors)
      for (const [at, rule] of parseRuleFile(ruleFile).rules.entries())
        found.set(printRule(rule), authors[at]);
  return rules.map((rule) => found.get(printRule(rule)) ?? "user");
}
