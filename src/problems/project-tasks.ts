import { chosenIn, languagesCalled } from "../formats/lexicon.ts";
import type { WordList } from "../formats/pairs.ts";
import { lexiconOf, parseLexicon, parseWordTable } from "../formats/parse-lexicon.ts";
import type { Project } from "../formats/project.ts";
import { lawTextOf, newProject, parseProject, withLawText } from "../formats/project.ts";
import type { Reading } from "../formats/reading.ts";
import { letteredForm, spelledForm } from "../formats/reading.ts";
import { isDataset, type Source } from "../formats/source.ts";
import type { TableOptions } from "../formats/table.ts";
import { parseTable, projectIn, tableOf } from "../formats/table.ts";
import { wordListIn } from "../formats/word-list.ts";
import { InputError } from "../input-error.ts";
import type { Word } from "../phonology/word.ts";
import { spaced } from "../phonology/word.ts";
import { typedLaws } from "../rules/law-text.ts";
import type { RuleFile } from "../rules/rule-file.ts";
import { printRuleFile } from "../rules/rule-file.ts";
import { familyTableIn } from "./family/read.ts";
import type { FamilyTable } from "./family/table.ts";
import { GRAMMATICAL, paradigmIn } from "./paradigm/read.ts";
import type { Paradigm } from "./paradigm/table.ts";
import type { TaskSpec } from "./task.ts";
// What the workbench and the command line both make of a project.

export const listIn = (project: Project): WordList =>
  wordListIn(lexiconOf(tableOf(project)), project.options);

export const paradigmOf = (project: Project) => paradigmIn(tableOf(project), project.options);

export const familyIn = (project: Project) => familyTableIn(lexiconOf(tableOf(project)), project.options);

/** The project with another daughter at work. A name that it lacks belongs to some other list, and changes nothing. */
function forDaughter(project: Project, daughter?: string): Project {
  if (daughter === undefined || project.kind !== "reflexes") return project;
  const lexicon = lexiconOf(tableOf(project));
  const [wanted] = languagesCalled(lexicon, daughter);
  if (!wanted || wanted === chosenIn(lexicon, project.options)[1]) return project;
  const written = project.cascades.filter(({ text }) => text.trim() !== "").map(({ language }) => language);
  const to = written.find((language) => languagesCalled(lexicon, language).includes(wanted));
  if (to === undefined)
    throw new InputError(
      `it has no laws for ${wanted.name}${written.length > 0 ? `, only for ${written.join(", ")}` : ""}.`,
    );
  return { ...project, options: { ...project.options, to } };
}

/** The project's laws as a rule file that is complete in itself. A law that cannot be read is an error. */
export function ruleFileOfProject(saved: string, daughter?: string): RuleFile {
  const project = forDaughter(parseProject(saved, "it"), daughter);
  if (project.kind === "family")
    throw new InputError(
      `${project.name} is a family, and has no one cascade. Run verner reconstruct on it.`,
    );
  const { reading } = project.kind === "paradigm" ? paradigmOf(project).paradigm : listIn(project);
  const {
    file,
    faults: [fault],
  } = typedLaws(lawTextOf(project), reading);
  if (fault) throw new InputError(`line ${fault.line} of its laws: ${fault.reason}`);
  return file;
}

const padded = (cells: readonly string[], width: number) =>
  Array.from({ length: width }, (_, at) => cells[at] ?? "");

async function tableIn(source: Source, options: TableOptions): Promise<Project["table"]> {
  if (await isDataset(source)) {
    const { entries = [], languages } = await parseLexicon(source, options);
    const nameOf = (id: string) => languages.find(({ name }) => name === id)?.aliases[0] ?? id;
    return {
      header: ["Doculect", "Concept", "IPA", "Tokens", "CogID", "Status"],
      rows: entries.map(({ language, concept, form, segments, cognateSets, aside }) => [
        nameOf(language),
        concept,
        form,
        segments,
        cognateSets.join(";"),
        aside ?? "",
      ]),
    };
  }
  const { header, rows } = await parseWordTable(source, options);
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), header?.length ?? 2);
  const names = header ?? (width <= 3 ? ["Protoform", "Reflex", "Gloss"] : []);
  return {
    header: padded(names, width).map(
      (name, at) => name || (header && at === 0 ? "Gloss" : `Column ${at + 1}`),
    ),
    rows: rows.map(({ cells }) => padded(cells, width)),
  };
}

/** The languages of a project's table, and the two that it would pair by itself. */
export function languagesOfProject(project: Project) {
  const { languages } = lexiconOf(tableOf(project));
  const proper = languages.filter(({ role }) => role !== "aside");
  const ancestor = proper.find(({ role }) => role === "ancestor");
  const from = ancestor ?? proper[0];
  const to = proper.find(({ role }) => role === "daughter") ?? proper.find((language) => language !== from);
  return {
    names: proper.map(({ name }) => name),
    from: from?.name,
    to: to?.name,
    hasAncestor: ancestor !== undefined,
  };
}

/** A project for any file that Verner reads, with a guess at what kind of problem it poses. */
export async function projectFrom(
  source: Source,
  options: TableOptions & Project["options"] = {},
): Promise<Project> {
  const saved = await projectIn(source);
  if (saved) return saved;
  const { sheet, encoding, ...own } = options;
  const name = source.name.replace(/^.*[/\\]|\.[^./\\]*$/g, "");
  const first = (await isDataset(source)) ? undefined : (await parseTable(source, options)).rows;
  const isInflected = first && first[0]!.cells.filter((cell) => GRAMMATICAL.test(cell)).length > 1;
  const plain = first?.map(({ cells }) => padded(cells, first[0]!.cells.length));
  const table = isInflected ? { header: plain![0]!, rows: plain!.slice(1) } : await tableIn(source, options);
  const project = newProject(name, table, { options: own });
  if (isInflected) return { ...project, kind: "paradigm" };
  const { names, from, to, hasAncestor } = languagesOfProject(project);
  if (!hasAncestor && own.from === undefined && names.length > 2) return { ...project, kind: "family" };
  return { ...project, options: { from, to, ...own } };
}

/** A table with a row for each cognate set and a column for each language, and the protoforms first if there are any. */
export function tableOfSets({ sets, daughters, ancestor, reading }: FamilyTable): Project["table"] {
  const cell = (form: Word | null | undefined, own: Reading) => (form ? spaced(spelledForm(form, own)) : "");
  return {
    header: ["Gloss", ...(ancestor === undefined ? [] : [ancestor]), ...daughters.map(({ name }) => name)],
    rows: sets.map(({ gloss = "", protoform, forms }) => [
      gloss,
      ...(ancestor === undefined ? [] : [cell(protoform, reading)]),
      ...forms.map((form, at) => cell(form, daughters[at]!.reading)),
    ]),
  };
}

/** A project with the words of a run, as they were read, and its laws. */
export function projectOfTask(name: string, { kind, data }: TaskSpec, file?: RuleFile): Project {
  const { reading } = data as unknown as { reading: Reading };
  const { fold, sounds, letters, ignoreStress } = reading;
  const options = { fold, sounds, letters, stress: ignoreStress ? ("ignore" as const) : undefined };
  const text = file ? `${printRuleFile(file).replace(/^(@(?!stage).*)?\n/gm, "")}` : "";
  if (kind === "family") {
    const table = data as unknown as FamilyTable;
    return newProject(name, tableOfSets(table), { kind, options: { ...options, from: table.ancestor } });
  }
  if (kind === "paradigm") {
    const { columns, rows } = data as unknown as Paradigm;
    const cells = rows.map(({ gloss = "", forms }) => [
      gloss,
      ...forms.map((form) => (form ? spaced(spelledForm(form, reading)) : "")),
    ]);
    return withLawText(
      newProject(name, { header: ["Gloss", ...columns], rows: cells }, { kind, options }),
      text,
    );
  }
  if (kind !== "reflexes")
    throw new InputError(
      `The workbench opens runs of induce, reconstruct and paradigm, and ${name} is none.`,
    );
  const { pairs, languages: [from, to] = ["Protoform", "Reflex"] } = data as unknown as WordList;
  const variants = (forms: readonly Word[], write: typeof spelledForm) =>
    forms.map((form) => spaced(write(form, reading))).join(", ");
  const rows = pairs.map((pair) => [
    variants([pair.protoform, ...(pair.otherProtoforms ?? [])], letteredForm),
    variants([pair.dividedReflex ?? pair.reflex, ...(pair.otherReflexes ?? [])], spelledForm),
    pair.gloss ?? "",
    pair.aside ?? "",
  ]);
  return withLawText(
    newProject(name, { header: [from, to, "Gloss", "Status"], rows }, { options: { ...options, from, to } }),
    text,
  );
}
