import { nameKey } from "./header.ts";
import type { Aside } from "./pair.ts";

const HEADING = /^(?:loans?|loanwords?|borrow(?:ed|ing)|analog(?:y|ical)|status|exclude)$/u;
const YES = /^(?:y|yes|true|x|1|\+|✓|loan.*|borrow.*)$/iu;

/** Reads the columns that mark a row as a loan or as analogical: with yes, or with the word itself. */
export function asidesIn(header: readonly string[] = []): (cells: readonly string[]) => Aside | undefined {
  const columns = header.flatMap((title, at) =>
    HEADING.test(nameKey(title)) ? { at, title: nameKey(title) } : [],
  );
  return (cells) => {
    for (const { at, title } of columns) {
      const cell = cells[at]?.trim() ?? "";
      if (/^analog/iu.test(cell) || (title.startsWith("analog") && YES.test(cell))) return "analogy";
      if (title === "status" ? /^(?:loan|borrow)/iu.test(cell) : YES.test(cell)) return "loan";
    }
    return undefined;
  };
}
