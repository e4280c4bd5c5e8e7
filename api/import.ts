import { openSource } from "../host/files.ts";
import { TABLE } from "../host/option-names.ts";
import { readLaws } from "../host/rule-files.ts";
import { readForms } from "../host/word-files.ts";
import type { FormsOptions } from "../src/formats/forms.ts";
import { DEFAULT_READING } from "../src/formats/reading.ts";
import { InputError } from "../src/input-error.ts";
import { checkOptions } from "../src/option-check.ts";
import type { ImportedCascade } from "../src/rules/diasim/import.ts";
import { importDiaSim } from "../src/rules/diasim/import.ts";
import { SymbolTable } from "../src/rules/diasim/symbols.ts";
import { importSca, isSca } from "../src/rules/sca.ts";

export interface ImportOptions extends FormsOptions {
  /** By default, the one whose notation the file has. */
  readonly format?: "diasim" | "sca";
  /** The lexicon that a DiaSim cascade is for. */
  readonly forms?: string;
  /** The paths of DiaSim's `symbolDefs.csv`, and of its `FeatImplications` if those are not the usual ones. */
  readonly symbols?: string;
  readonly implications?: string;
}

/** Translates the cascade at a path, which is written for DiaSim or for SCA². */
export async function importRules(path: string, options: ImportOptions = {}): Promise<ImportedCascade> {
  checkOptions(options, [...TABLE, "from", "format", "forms", "symbols", "implications"]);
  const { forms, symbols, implications, format } = options;
  if (implications && !symbols) throw new InputError("--implications needs --symbols.");
  if (symbols && !forms)
    throw new InputError(
      "--symbols needs the lexicon as --forms, since a change is written out for each sound that it can meet.",
    );
  const words = forms ? (await readForms(forms, DEFAULT_READING, options)).forms : [];
  const phones = symbols
    ? new SymbolTable(await openSource(symbols), implications ? await openSource(implications) : undefined)
    : undefined;
  return readLaws(path, (text) => {
    const imported = (format ? format === "sca" : isSca(text))
      ? importSca(text)
      : importDiaSim(text, [...new Set(words.flat())], phones);
    if (imported.rules.length === 0) throw new InputError("The cascade has no sound changes.");
    return imported;
  });
}

export const readDiaSim = (path: string, options: ImportOptions = {}): Promise<ImportedCascade> =>
  importRules(path, { ...options, format: "diasim" });
