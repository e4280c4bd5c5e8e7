import { isMissing, visible } from "./cell.ts";
import { nameKey, STRATUM_HEADING } from "./header.ts";

/** What a `stratum` column calls the words that went through every law. */
export const INHERITED = "inherited";

const keyOf = (name: string) => name.normalize("NFC").toLowerCase();

export const sameStratum = (a: string, b: string): boolean => keyOf(a) === keyOf(b);

/** The name in a cell. One that is empty, or says only that nobody knows, has none. */
export function stratumIn(cell = ""): string | undefined {
  const name = visible(cell).replace(/\s+/gu, " ").trim().normalize("NFC");
  if (isMissing(name)) return undefined;
  return sameStratum(name, INHERITED) ? INHERITED : name;
}

/** Reads the column that gives a row's layer. */
export function strataIn(header: readonly string[] = []): (cells: readonly string[]) => string | undefined {
  const at = header.findIndex((title) => STRATUM_HEADING.test(nameKey(title)));
  return (cells) => stratumIn(cells[at]);
}

/** The layer of each row. Names that differ only in case are one, spelled alike whatever the order of the rows. */
export function unifiedStrata(cells: readonly (string | undefined)[]): (string | undefined)[] {
  const names = cells.map((cell) => stratumIn(cell ?? ""));
  const spellings = new Map(
    [...new Set(names.flatMap((name) => name ?? []))].sort().map((name) => [keyOf(name), name]),
  );
  return names.map((name) => name && spellings.get(keyOf(name)));
}
