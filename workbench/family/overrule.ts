import { headingOf } from "../../src/formats/header.ts";
import type { Project } from "../../src/formats/project.ts";
import { rowOfLine } from "../../src/formats/table.ts";
import { tableOfSets } from "../../src/problems/project-tasks.ts";
import type { FamilyFindings } from "../engine/searches.ts";
import { withCell, withColumn } from "../state.ts";

// An overruling is an edit of the table, so it can be undone, saved and read by the command line.

const ANCESTOR = "Proto";

/** The project with a row for each cognate set, and the row of one of them. A table that has that shape stays as typed. */
function bySets(project: Project, { table }: FamilyFindings, set: number): [Project, number] {
  const { header } = project.table;
  if (project.options.byMeaning || !table.daughters.every(({ name }) => header.includes(name)))
    return [
      { ...project, table: tableOfSets(table), options: { ...project.options, byMeaning: undefined } },
      set,
    ];
  // An earlier overruling may have given it that shape since these findings were made.
  const wasReshaped =
    table.judged || table.sets.some(({ line }) => rowOfLine(line!) >= project.table.rows.length);
  return [project, wasReshaped ? set : rowOfLine(table.sets[set]!.line!)];
}

export function withProtoform(
  project: Project,
  findings: FamilyFindings,
  set: number,
  form: string,
): Project {
  const [shaped, row] = bySets(project, findings, set);
  const from = findings.table.ancestor ?? ANCESTOR;
  const [widened, column] = withColumn(shaped, from);
  return withCell({ ...widened, options: { ...widened.options, from } }, row, column, form);
}

/** Moves one language's form to the row of another set or, without one, to a new last row. */
export function withFormMoved(
  project: Project,
  findings: FamilyFindings,
  set: number,
  language: string,
  to?: number,
): Project {
  const [shaped, row] = bySets(project, findings, set);
  const { header, rows } = shaped.table;
  const column = header.indexOf(language);
  const alone = header.map((name, at) => (headingOf(name) === "gloss" ? rows[row]![at]! : ""));
  const target = to === undefined ? rows.length : bySets(project, findings, to)[1];
  const grown = to === undefined ? { ...shaped, table: { header, rows: [...rows, alone] } } : shaped;
  return withCell(withCell(grown, row, column, ""), target, column, rows[row]![column]!);
}
