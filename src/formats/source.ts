import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../input-error.ts";

/** A user's file, wherever it came from. */
export interface Source {
  /** The file, as messages name it. */
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Another file of the same dataset, by its path from this one's folder. Undefined if there is none. */
  sibling?(path: string): Promise<Source | undefined>;
}

export const textSource = (name: string, text: string): Source => ({
  name,
  bytes: new TextEncoder().encode(text),
});

export const isCldfMetadata = (name: string): boolean => name.endsWith("metadata.json");

const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** The tables of a CLDF word list, under the names that they have where it has no metadata. */
export const CLDF_FILES = {
  FormTable: "forms.csv",
  CognateTable: "cognates.csv",
  BorrowingTable: "borrowings.csv",
  LanguageTable: "languages.csv",
  ParameterTable: "parameters.csv",
} as const;

const isFormTable = (name: string) => name.split(/[\\/]/u).at(-1) === CLDF_FILES.FormTable;

/** Whether a file is read with others as CLDF: it is metadata, or a standard table of forms with more beside it. */
export async function isDataset({ name, bytes, sibling }: Source): Promise<boolean> {
  if (name.endsWith(".json")) return true;
  if (!isFormTable(name) || !/language_id/iu.test(new TextDecoder().decode(bytes.subarray(0, 2000))))
    return false;
  for (const file of Object.values(CLDF_FILES).slice(1)) if (await sibling?.(file)) return true;
  return false;
}

/** The file to read among some that were handed over together: the only one, or a CLDF dataset's metadata or forms. */
export function sourceAmong(files: readonly Source[]): Source {
  const isMain = files.some(({ name }) => isCldfMetadata(name)) ? isCldfMetadata : isFormTable;
  const [main, ...others] = files.length > 1 ? files.filter(({ name }) => isMain(name)) : files;
  if (main === undefined || others.length > 0)
    throw new InputError("Give one word list, or the files of one CLDF dataset.");
  return { ...main, sibling: async (path) => files.find(({ name }) => baseName(name) === baseName(path)) };
}

/** Text with every line ending made `\n`. A byte order mark overrides `encoding`. */
export function textOf({ name, bytes }: Source, encoding = "utf-8"): string {
  const label = normalizeEncoding(encoding);
  if (label === null || !/^(utf|windows|iso-8859|koi8|mac|x-mac|ibm)/u.test(label))
    throw new InputError(`Cannot read the encoding ${encoding}. Try utf-16le, windows-1252 or macintosh.`);
  const text = legacyHookDecode(bytes, label).replace(/\r+\n?|[\u0085\u2028\u2029]/gu, (ending) =>
    ending.endsWith("\n") ? "\n" : "\n".repeat(ending.length),
  );
  const fault = text.includes("\0") ? text.indexOf("\0") : text.indexOf("\ufffd");
  if (fault < 0) return text;
  throw new InputError(
    `${name}, line ${text.slice(0, fault).split("\n").length}: ${text[fault] === "\0" ? "a NUL byte shows that " : ""}this is not ${label.toUpperCase()} text. ` +
      "Save the file as UTF-8, or name its encoding, as in --encoding windows-1252.",
  );
}

export const PROJECT_ENDING = ".verner";
export const isProjectFile = (name: string): boolean => name.toLowerCase().endsWith(PROJECT_ENDING);
