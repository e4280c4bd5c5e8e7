import { readRuleFile } from "../host/rule-files.ts";
import { readForms } from "../host/word-files.ts";
import {
  type Exported,
  type ExportFormat,
  type ExportOptions,
  exportCascade,
} from "../src/rules/exports/export.ts";

/** Exports the rule file at a path. */
export async function exportRules(
  path: string,
  format: ExportFormat,
  options: ExportOptions = {},
): Promise<Exported> {
  const file = await readRuleFile(path);
  if (!options.forms) return exportCascade(file, format, options);
  const { forms } = await readForms(options.forms, file.reading, options);
  return exportCascade(
    { ...file, segments: [...new Set([...(file.segments ?? []), ...forms.flat()])] },
    format,
    options,
  );
}
