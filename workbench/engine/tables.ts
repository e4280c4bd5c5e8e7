import type { Pair } from "../../src/formats/pair.ts";
import { lexiconOf } from "../../src/formats/parse-lexicon.ts";
import type { Project } from "../../src/formats/project.ts";
import { languageCalled } from "../../src/formats/project.ts";
import type { Reading } from "../../src/formats/reading.ts";
import { letteredForm, spelledForm } from "../../src/formats/reading.ts";
import { rowOnLine, tableOf } from "../../src/formats/table.ts";
import { groupBy } from "../../src/grouping.ts";
import type { Word } from "../../src/phonology/word.ts";
import { spaced } from "../../src/phonology/word.ts";
import { readFamily } from "../../src/problems/project-family.ts";
import { languagesIn } from "../../src/problems/project-opening.ts";
import { listIn, paradigmOf } from "../../src/problems/project-tasks.ts";
import { inPageTerms } from "./page-terms.ts";

// What the page asks of a table. Like every call in calls.ts it runs in a worker, and takes and gives plain data.

/** Remembers the last answer for as long as these parts of the project stay the same. */
export function remembered<T>(partsOf: (project: Project) => unknown, make: (project: Project) => T) {
  let [key, value]: [string?, T?] = [];
  return (project: Project): T => {
    const now = JSON.stringify(partsOf(project));
    if (now !== key) [value, key] = [make(project), now];
    return value!;
  };
}

/** A keystroke in the laws leaves these as they were. */
export const wordsOf = ({ options, table }: Project) => [options, table];

export const listOf = remembered(wordsOf, listIn);
export const inflectionsOf = remembered(wordsOf, paradigmOf);
export const familyTableOf = remembered(wordsOf, readFamily);

/** The segments that were read on each line. */
function segmentsOf(project: Project): {
  shown: { line?: number | null; text: string }[];
  notices: readonly string[];
} {
  if (project.kind === "reflexes") {
    const { pairs, reading, notices } = listOf(project);
    const textOf = ({ protoform, reflex, dividedReflex = reflex }: Pair) =>
      `${spaced(letteredForm(protoform, reading))}  >  ${spaced(spelledForm(dividedReflex, reading))}`;
    return { shown: pairs.map((pair) => ({ line: pair.line, text: textOf(pair) })), notices };
  }
  const shown = (form: Word | null | undefined, line: number | null | undefined, reading: Reading) =>
    form ? { line, text: spaced(letteredForm(form, reading)) } : [];
  if (project.kind === "paradigm") {
    const { paradigm, notices } = inflectionsOf(project);
    const cells = paradigm.rows.flatMap(({ line, forms }) =>
      forms.flatMap((form) => shown(form, line, paradigm.reading)),
    );
    return { shown: cells, notices };
  }
  const { table, notices } = familyTableOf(project);
  const words = table.sets.flatMap(({ forms, protoform, lines }) =>
    [...forms, protoform].flatMap((form, at) => shown(form, lines?.[at], table.reading)),
  );
  return { shown: words, notices };
}

/** How the table was read: the segments of each row, by its id. */
export function read(project: Project) {
  const { shown, notices } = segmentsOf(project);
  const rows = [...groupBy(shown, ({ line }) => rowOnLine(project, line!))].map(
    ([row, parts]) => [row, parts.map(({ text }) => text).join("  ·  ")] as const,
  );
  return { rows: new Map(rows), notices: notices.map(inPageTerms) };
}

/** The languages that the table offers, and the two that it would pair by itself. */
export function languages(project: Project) {
  const { proper, from, to, hasAncestor } = languagesIn(lexiconOf(tableOf(project)));
  const [ancestor, daughter] = [from, to].map(
    (language) => language && languageCalled(project, language.name),
  );
  return {
    all: proper.map(({ name }) => languageCalled(project, name)),
    from: ancestor,
    to: daughter,
    hasAncestor,
  };
}
