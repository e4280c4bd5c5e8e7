import { readLaws } from "../host/rule-files.ts";
import { readForms } from "../host/word-files.ts";
import type { FormsOptions } from "../src/formats/forms.ts";
import { DEFAULT_READING } from "../src/formats/reading.ts";
import { InputError } from "../src/input-error.ts";
import { type ImportedCascade, importDiaSim } from "../src/rules/diasim/import.ts";

export interface ImportOptions extends FormsOptions {
  /** The lexicon that the cascade is for. */
  readonly forms?: string;
}

/** Translates the DiaSim cascade at a path. */
export async function readDiaSim(path: string, options: ImportOptions = {}): Promise<ImportedCascade> {
  const words = options.forms ? (await readForms(options.forms, DEFAULT_READING, options)).forms : [];
  return readLaws(path, (text) => {
    const imported = importDiaSim(text, [...new Set(words.flat())]);
    if (imported.rules.length === 0) throw new InputError("The cascade has no sound changes.");
    return imported;
  });
}
