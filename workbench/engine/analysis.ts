import { settingsOf } from "../../graphs/options.ts";
import { Derivations } from "../../src/evidence/derivations.ts";
import { scoreIn } from "../../src/evidence/evidence.ts";
import type { Explanation } from "../../src/evidence/explanation.ts";
import { explanationOf } from "../../src/evidence/explanation.ts";
import type { FullEvidence } from "../../src/evidence/full-evidence.ts";
import { fullEvidenceFor } from "../../src/evidence/full-evidence.ts";
import type { Pair } from "../../src/formats/pair.ts";
import type { Project } from "../../src/formats/project.ts";
import { lawTextOf } from "../../src/formats/project.ts";
import type { Reading } from "../../src/formats/reading.ts";
import { letteredForm, spelledForm } from "../../src/formats/reading.ts";
import { groupBy } from "../../src/grouping.ts";
import type { Json } from "../../src/json.ts";
import type { Word } from "../../src/phonology/word.ts";
import { spaced } from "../../src/phonology/word.ts";
import { loadTask } from "../../src/problems/load.ts";
import type { ParadigmFindings } from "../../src/problems/paradigm/findings.ts";
import { familyIn, listIn, paradigmOf } from "../../src/problems/project-tasks.ts";
import type { ReflexData } from "../../src/problems/reflexes/task.ts";
import type { TaskSpec } from "../../src/problems/task.ts";
import type { Block } from "../../src/reports/document.ts";
import { paradigmSummary } from "../../src/reports/paradigm-report.ts";
import { rulesSection } from "../../src/reports/sections/hidden-forms.ts";
import { starred, written } from "../../src/reports/wording.ts";
import type { LawFault, TypedLaws } from "../../src/rules/law-text.ts";
import { typedLaws } from "../../src/rules/law-text.ts";
import { lawPrinter } from "../../src/rules/print.ts";

// What the page asks of a project. All of it runs in a worker, and takes and gives plain data.

/** Remembers the last answer, since a keystroke in the laws leaves the words as they were. */
function forWords<T>(make: (project: Project) => T): (project: Project) => T {
  let [key, value]: [string?, T?] = [];
  return (project) => {
    const now = JSON.stringify([project.kind, project.options, project.table]);
    if (now !== key) [value, key] = [make(project), now];
    return value!;
  };
}

export const listOf = forWords(listIn);
export const inflectionsOf = forWords(paradigmOf);
const paradigmTaskOf = forWords((project) => loadTask(paradigmSpec(project), settingsOf({})));

export const paradigmSpec = (project: Project): TaskSpec => ({
  kind: "paradigm",
  data: inflectionsOf(project).paradigm as unknown as Json,
});

export const lawsIn = (project: Project, text = lawTextOf(project)): TypedLaws =>
  typedLaws(
    text,
    project.kind === "paradigm" ? inflectionsOf(project).paradigm.reading : listOf(project).reading,
  );

/** The search that starts from the project's laws. */
export function reflexDataOf(project: Project): ReflexData {
  const { notices, ...list } = listOf(project);
  const { file, locked } = lawsIn(project);
  const laws = file.rules.map((rule, at) => ({ rule, author: "user", fixed: locked[at] }));
  return laws.length > 0 ? { ...list, laws } : list;
}

/** How the table was read: the segments of each row, by its line. */
export function read(project: Project): {
  rows: [line: number, shown: string][];
  notices: readonly string[];
} {
  if (project.kind === "reflexes") {
    const { pairs, reading, notices } = listOf(project);
    const shown = (pair: Pair) =>
      `${spaced(letteredForm(pair.protoform, reading))}  >  ${spaced(spelledForm(pair.dividedReflex ?? pair.reflex, reading))}`;
    return { rows: pairs.map((pair) => [pair.line!, shown(pair)]), notices };
  }
  const shown = (forms: readonly (Word | null)[], reading: Reading) =>
    forms.flatMap((form) => (form ? spaced(letteredForm(form, reading)) : [])).join("  ·  ");
  if (project.kind === "paradigm") {
    const { paradigm, notices } = inflectionsOf(project);
    return { rows: paradigm.rows.map(({ line, forms }) => [line!, shown(forms, paradigm.reading)]), notices };
  }
  const { table, notices } = familyIn(project);
  const rows = [...groupBy(table.sets, ({ line }) => line!)];
  return {
    rows: rows.map(([line, sets]) => [
      line,
      sets.map(({ forms }) => shown(forms, table.reading)).join("  |  "),
    ]),
    notices,
  };
}

export interface Score {
  readonly faults: readonly LawFault[];
  /** The line of each law. */
  readonly lines: readonly number[];
  readonly words: number;
  readonly derived: number;
  readonly reward?: number;
  /** The words that the laws derive now and did not before the edit, and the reverse. */
  readonly mended: readonly { readonly word: number; readonly label: string }[];
  readonly broken: readonly { readonly word: number; readonly label: string }[];
}

const derivationsOf = (project: Project, { file }: TypedLaws) =>
  new Derivations(file.rules, listOf(project).pairs, listOf(project).reading);

async function inflected(project: Project, { file }: TypedLaws): Promise<ParadigmFindings> {
  const task = await paradigmTaskOf(project);
  const isWhole = Object.keys(task.start.lexicon).every((key) => project.affixes?.[key] !== undefined);
  const hypothesis = {
    laws: file.rules.map((rule) => ({ rule, author: "user" })),
    lexicon: isWhole ? project.affixes! : task.start.lexicon,
  };
  return task.conclude(hypothesis).findings as ParadigmFindings;
}

/** The quick answer to a keystroke. `before` is the text that it is compared with. */
export async function score(project: Project, before: string): Promise<Score> {
  const [now, then] = [lawsIn(project), lawsIn(project, before)];
  const outcomes = async (laws: TypedLaws) => {
    if (project.kind === "paradigm") {
      const { stems, derivations } = await inflected(project, laws);
      const label = (word: number) => written(derivations.find(({ row }) => row === word)?.attested ?? "");
      return { right: stems.map(Boolean), label };
    }
    const derivations = derivationsOf(project, laws);
    const label = (word: number) => starred(derivations.lettered(derivations.rows[word]!.forms[0]!));
    return {
      right: derivations.rows.map(({ distance }) => distance === 0),
      label,
      reward: scoreIn(derivations).reward,
    };
  };
  const [{ right, label, reward }, earlier] = [await outcomes(now), await outcomes(then)];
  const turned = (to: boolean) =>
    [...right.keys()]
      .filter((word) => right[word] === to && earlier.right[word] !== to)
      .map((word) => ({ word, label: label(word) }));
  return {
    faults: now.faults,
    lines: now.lines,
    words: right.length,
    derived: right.filter(Boolean).length,
    reward,
    mended: turned(true),
    broken: turned(false),
  };
}

export function weigh(project: Project): FullEvidence & { lines: readonly number[] } {
  const { pairs, reading } = listOf(project);
  const { file, lines } = lawsIn(project);
  return { ...fullEvidenceFor(file.rules, pairs, reading), lines };
}

export async function weighInflections(project: Project): Promise<Block[]> {
  const laws = lawsIn(project);
  const blocks = paradigmSummary(
    await inflected(project, laws),
    laws.file.rules.map(lawPrinter(laws.file.reading)),
  );
  // The editor beside it shows the rules.
  return blocks.slice(rulesSection([]).length);
}

export function explain(project: Project, word: number): Explanation | undefined {
  const { pairs, reading } = listOf(project);
  const { file } = lawsIn(project);
  const derivations = new Derivations(file.rules, pairs.slice(word, word + 1), reading);
  return derivations.rows[0] && explanationOf(derivations, derivations.rows[0], true, file.stages);
}
