import { headingOf } from "../formats/header.ts";
import type { Lexicon } from "../formats/lexicon.ts";
import type { WordList } from "../formats/pairs.ts";
import { lexiconOf, parseLexicon, parseWordTable } from "../formats/parse-lexicon.ts";
import type { PlainTable, Project } from "../formats/project.ts";
import { cascadeKeyOf, linesIn, newProject, withLines } from "../formats/project.ts";
import type { Reading } from "../formats/reading.ts";
import { letteredForm, spelledForm } from "../formats/reading.ts";
import { isDataset, type Source } from "../formats/source.ts";
import type { TableOptions } from "../formats/table.ts";
import { parseTable, projectIn, tableOf } from "../formats/table.ts";
import { InputError } from "../input-error.ts";
import type { Word } from "../phonology/word.ts";
import { spaced } from "../phonology/word.ts";
import type { RuleFile } from "../rules/rule-file.ts";
import { printCascade } from "../rules/rule-file.ts";
import type { FamilyTable } from "./family/table.ts";
import { GRAMMATICAL } from "./paradigm/read.ts";
import type { Paradigm } from "./paradigm/table.ts";
import type { TaskSpec } from "./task.ts";

// A new project, from a user's file or from a run.

/** The languages of a table, and the two that it would pair by itself. */
export function languagesIn({ languages }: Lexicon) {
  const proper = languages.filter(({ role }) => role !== "aside");
  const ancestor = proper.find(({ role }) => role === "ancestor");
  const from = ancestor ?? proper[0];
  const others = proper.filter((language) => language !== from);
  // Of several unmarked columns, the one after the protoforms is likelier to hold their reflexes than one before.
  const to =
    others.find(({ role }) => role === "daughter") ?? proper[proper.indexOf(from!) + 1] ?? others.at(-1);
  return { proper, from, to, hasAncestor: ancestor !== undefined };
}

/** Headings for a table that has none, from what the reader takes each column for. */
function headingsFor(lexicon: Lexicon, width: number): string[] {
  const { proper, from, to, hasAncestor } = languagesIn(lexicon);
  const places = Array.from({ length: width }, (_, at) => String(at + 1));
  const others = places.filter((place) => place !== from?.name && place !== to?.name);
  const isPair = proper.length <= (hasAncestor ? 3 : 2);
  const gloss = others.find((place) => proper.some(({ name }) => name === place)) ?? others.at(-1);
  const named = { [gloss ?? ""]: "Gloss", [from?.name ?? ""]: "Protoform", [to?.name ?? ""]: "Reflex" };
  return places.map((place) => (isPair && named[place]) || `Column ${place}`);
}

/** Whether Verner supplied a heading, so that nothing of the user's is lost with it. */
export const isSupplied = (heading: string) =>
  /^(?:Protoform|Reflex|Gloss|Status|Column \d+|)$/.test(heading);

async function wordsOfDataset(source: Source, options: TableOptions) {
  const { entries = [], languages, notices } = await parseLexicon(source, options);
  const nameOf = (id: string) => languages.find(({ name }) => name === id)?.aliases[0] ?? id;
  const rows = entries.map(({ language, concept, form, segments, cognateSets, aside = "" }) => [
    nameOf(language),
    concept,
    form,
    segments,
    cognateSets.join(";"),
    aside,
  ]);
  const header = ["Doculect", "Concept", "IPA", "Tokens", "CogID", "Status"];
  return { table: { header, rows }, notices: notices.sentences };
}

async function wordsOfTable(source: Source, options: TableOptions) {
  const read = await parseWordTable(source, options);
  const notices = read.notices.sentences;
  const rows = read.rows.map(({ cells }) => cells);
  const width = rows.reduce((most, { length }) => Math.max(most, length), read.header?.length ?? 2);
  const names = read.header ?? headingsFor(lexiconOf(read), width);
  const hasGloss = names.some((name) => headingOf(name) === "gloss");
  const header = Array.from({ length: width }, (_, at) => names[at] ?? `Column ${at + 1}`).map(
    (name, at) => name || (at === 0 && !hasGloss ? "Gloss" : ""),
  );
  return { table: { header, rows }, notices };
}

async function inflectionsIn(source: Source, options: TableOptions): Promise<PlainTable | undefined> {
  const [header, ...rows] = (await parseTable(source, options)).rows.map(({ cells }) => cells);
  return header!.filter((cell) => GRAMMATICAL.test(cell)).length > 1 ? { header: header!, rows } : undefined;
}

/**
 * A project for any file that Verner reads, with a guess at what kind of problem it poses. The notices say what of the
 * file is not in its table, such as a title.
 */
export async function projectFrom(
  source: Source,
  options: TableOptions & Project["options"] = {},
): Promise<{ project: Project; notices: readonly string[] }> {
  const saved = await projectIn(source);
  if (saved) return { project: saved, notices: [] };
  const { sheet, encoding, ...own } = options;
  const name = source.name.replace(/^.*[/\\]|\.[^./\\]*$/g, "");
  const isCldf = await isDataset(source);
  const inflections = isCldf ? undefined : await inflectionsIn(source, options);
  if (inflections)
    return { project: newProject(name, inflections, { kind: "paradigm", options: own }), notices: [] };
  const { table, notices } = await (isCldf ? wordsOfDataset : wordsOfTable)(source, options);
  const { proper, from, to, hasAncestor } = languagesIn(lexiconOf(tableOf(newProject(name, table))));
  if (hasAncestor || own.from !== undefined || proper.length <= 2) {
    const chosen = { ...own, from: own.from ?? from?.name, to: own.to ?? to?.name };
    return { project: newProject(name, table, { options: chosen }), notices };
  }
  // Three columns with no names may well be a pair and its gloss, in any order. The user is asked, as on the command line.
  const kind = proper.length === 3 && table.header.every(isSupplied) ? "reflexes" : "family";
  return { project: newProject(name, table, { kind, options: own }), notices };
}

const cellOf = (form: Word | null | undefined, reading: Reading) =>
  form ? spaced(spelledForm(form, reading)) : "";

/** A row for each cognate set and a column for each language, with the protoforms first if there are any. */
const tableOfSets = ({ sets, daughters, ancestor, reading }: FamilyTable): PlainTable => ({
  header: ["Gloss", ...(ancestor === undefined ? [] : [ancestor]), ...daughters.map(({ name }) => name)],
  rows: sets.map(({ gloss = "", protoform, forms, witnesses }) => [
    gloss,
    ...(ancestor === undefined ? [] : [cellOf(protoform, reading)]),
    ...forms.map((form, at) =>
      (witnesses?.[at]?.standing ?? "absent") === "absent" || form
        ? cellOf(form, daughters[at]!.reading)
        : "?",
    ),
  ]),
});

function tableOfPairs({ pairs, reading, languages = ["Protoform", "Reflex"] }: WordList): PlainTable {
  const variants = (forms: readonly Word[], write: typeof spelledForm) =>
    forms.map((form) => spaced(write(form, reading))).join(", ");
  const isLayered = pairs.some(({ stratum }) => stratum);
  const rows = pairs.map((pair) => [
    variants([pair.protoform, ...(pair.otherProtoforms ?? [])], letteredForm),
    variants([pair.dividedReflex ?? pair.reflex, ...(pair.otherReflexes ?? [])], spelledForm),
    pair.gloss ?? "",
    pair.aside ?? "",
    ...(isLayered ? [pair.stratum ?? ""] : []),
  ]);
  return { header: [...languages, "Gloss", "Status", ...(isLayered ? ["Stratum"] : [])], rows };
}

/** A project with the words of a run, as they were read, and its laws. */
export function projectOfTask(name: string, { kind, data }: TaskSpec, file?: RuleFile): Project {
  const { reading } = data as unknown as { reading: Reading };
  const { fold, sounds, letters, ignoreStress } = reading;
  const options = { fold, sounds, letters, stress: ignoreStress ? ("ignore" as const) : undefined };
  const withRules = (project: Project) => {
    const lines = file ? printCascade(file) : [];
    return lines.length > 0 ? withLines(project, cascadeKeyOf(project), linesIn([...lines, ""])) : project;
  };
  if (kind === "family") {
    const table = data as unknown as FamilyTable;
    return newProject(name, tableOfSets(table), { kind, options: { ...options, from: table.ancestor } });
  }
  if (kind === "paradigm") {
    const { columns, rows } = data as unknown as Paradigm;
    const cells = rows.map(({ gloss = "", forms }) => [gloss, ...forms.map((form) => cellOf(form, reading))]);
    return withRules(newProject(name, { header: ["Gloss", ...columns], rows: cells }, { kind, options }));
  }
  if (kind !== "reflexes")
    throw new InputError(
      `The workbench opens runs of induce, reconstruct and paradigm, and ${name} is none.`,
    );
  const table = tableOfPairs(data as unknown as WordList);
  const [from, to] = table.header;
  return withRules(newProject(name, table, { options: { ...options, from, to } }));
}
