import { readRuleFile } from "../host/rule-files.ts";
import { readForms } from "../host/word-files.ts";
import { readForm } from "../src/formats/reading.ts";
import { type Applied, type ApplyOptions, applyRuleFile } from "../src/rules/apply.ts";
import type { RuleFile } from "../src/rules/rule-file.ts";

/** Runs a rule file, or the one at a path, on some forms, or on those of the list or table at a path. */
export async function applyRules(
  rules: RuleFile | string,
  forms: readonly string[] | string,
  options: ApplyOptions = {},
): Promise<Applied> {
  const file = typeof rules === "string" ? await readRuleFile(rules) : rules;
  const read =
    typeof forms === "string"
      ? await readForms(forms, file.reading, options)
      : { forms: forms.map((form) => readForm(form, file.reading)), typed: forms, notices: [] };
  return applyRuleFile(file, read, options);
}
