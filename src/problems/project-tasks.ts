import { chosenIn, languagesCalled } from "../formats/lexicon.ts";
import type { WordList } from "../formats/pairs.ts";
import { lexiconOf } from "../formats/parse-lexicon.ts";
import type { Project } from "../formats/project.ts";
import { cascadeKeyOf, gradesIn, linesOf, nameOfLanguage, optionsOf } from "../formats/project.ts";
import { parseProject } from "../formats/project-file.ts";
import { tableOf } from "../formats/table.ts";
import { wordListIn } from "../formats/word-list.ts";
import { InputError } from "../input-error.ts";
import { typedLaws } from "../rules/law-text.ts";
import type { RuleFile } from "../rules/rule-file.ts";
import type { Entries } from "./hidden/hidden-forms.ts";
import { keyOf } from "./paradigm/inflections.ts";
import { paradigmIn } from "./paradigm/read.ts";

// What the workbench and the command line both make of a project's pairs or inflections.

export const listIn = (project: Project): WordList =>
  wordListIn(lexiconOf(tableOf(project)), optionsOf(project));

/** `columns` has the id of each inflection's column. */
export function paradigmOf(project: Project) {
  const read = paradigmIn(tableOf(project), optionsOf(project));
  return { ...read, columns: read.columns.map((at) => project.table.columns[at]!.id) };
}

/** The affixes that a project holds for these columns, as the search keeps them. */
export const entriesOf = ({ affixes = [] }: Project, columns: readonly string[]): Entries =>
  Object.fromEntries(
    affixes
      .filter(({ column }) => columns.includes(column))
      .flatMap(({ column, prefix, suffix }) => [
        [keyOf("prefix", columns.indexOf(column)), prefix],
        [keyOf("suffix", columns.indexOf(column)), suffix],
      ]),
  );

export const affixesOf = (entries: Entries, columns: readonly string[]): Project["affixes"] =>
  columns.map((column, at) => ({
    column,
    prefix: entries[keyOf("prefix", at)]!,
    suffix: entries[keyOf("suffix", at)]!,
  }));

/** The project with another daughter at work. A name that it lacks belongs to some other list, and changes nothing. */
function forDaughter(project: Project, daughter?: string): Project {
  if (daughter === undefined || project.kind !== "reflexes") return project;
  const lexicon = lexiconOf(tableOf(project));
  const [wanted] = languagesCalled(lexicon, daughter);
  if (!wanted || wanted === chosenIn(lexicon, optionsOf(project))[1]) return project;
  const written = project.cascades
    .filter(({ kind, lines }) => kind === "reflexes" && lines.some(({ text }) => text.trim() !== ""))
    .flatMap(({ daughters }) => daughters);
  const names = written.map((language) => nameOfLanguage(project, language));
  const to = written.find((_, at) => languagesCalled(lexicon, names[at]!).includes(wanted));
  if (to === undefined)
    throw new InputError(
      `it has no laws for ${wanted.name}${names.length > 0 ? `, only for ${names.join(", ")}` : ""}.`,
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
  const { file, faults } = typedLaws(linesOf(project, cascadeKeyOf(project)), reading);
  if (faults[0]) throw new InputError(`line ${faults[0].number} of its laws: ${faults[0].reason}`);
  return file;
}

/** What the searches of a project said of its laws. */
export function gradesOfProject(saved: string, daughter?: string) {
  const project = forDaughter(parseProject(saved, "it"), daughter);
  return gradesIn(linesOf(project, cascadeKeyOf(project)));
}
