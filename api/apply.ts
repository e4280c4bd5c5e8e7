import { TABLE } from "../host/option-names.ts";
import { openWords } from "../host/word-files.ts";
import { cellsOf, parseCellsOfForms } from "../src/formats/forms.ts";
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
  checkOptions(options, [...TABLE, "from", "join", "stages", "enter"]);
  const file = await ruleFileFrom(rules);
  const typed =
    typeof forms === "string"
      ? await parseCellsOfForms(await openWords(forms), file.reading, options)
      : cellsOf(forms, "The list");
  return applyRuleFile(file, typed, options);
}
