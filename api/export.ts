import { TABLE } from "../host/option-names.ts";
import { readForms } from "../host/word-files.ts";
import { checkOptions } from "../src/option-check.ts";
import {
  type Exported,
  type ExportFormat,
  type ExportOptions,
  exportCascade,
} from "../src/rules/exports/export.ts";
import type { RuleSource } from "./rule-source.ts";
import { ruleFileFrom } from "./rule-source.ts";

/** Writes laws for another tool. */
export async function exportRules(
  rules: RuleSource,
  format: ExportFormat,
  options: ExportOptions = {},
): Promise<Exported> {
  checkOptions(options, [...TABLE, "from", "forms", "separate", "enter"]);
  const file = await ruleFileFrom(rules);
  if (!options.forms) return exportCascade(file, format, options);
  const { forms } = await readForms(options.forms, file.reading, options);
  return exportCascade(
    { ...file, segments: [...new Set([...(file.segments ?? []), ...forms.flat()])] },
    format,
    options,
  );
}
