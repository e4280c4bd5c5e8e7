import { TABLE } from "../host/option-names.ts";
import { readForms } from "../host/word-files.ts";
import { readForm } from "../src/formats/reading.ts";
import { InputError } from "../src/input-error.ts";
import { checkOptions } from "../src/option-check.ts";
import { type Applied, type ApplyOptions, applyRuleFile } from "../src/rules/apply.ts";
import type { RuleSource } from "./rule-source.ts";
import { ruleFileFrom } from "./rule-source.ts";

/** Runs laws on some forms, or on those of the list or table at a path. */
export async function applyRules(
  rules: RuleSource,
  forms: readonly string[] | string,
  options: ApplyOptions = {},
): Promise<Applied> {
  checkOptions(options, [...TABLE, "from", "join", "stages"]);
  if (typeof forms !== "string" && !(Array.isArray(forms) && forms.every((form) => typeof form === "string")))
    throw new InputError("The forms must be a path or a list of strings.");
  const file = await ruleFileFrom(rules);
  const read =
    typeof forms === "string"
      ? await readForms(forms, file.reading, options)
      : { forms: forms.map((form) => readForm(form, file.reading)), typed: forms, notices: [] };
  return applyRuleFile(file, read, options);
}
