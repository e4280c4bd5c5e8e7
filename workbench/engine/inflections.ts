import { settingsOf } from "../../graphs/options.ts";
import type { Project } from "../../src/formats/project.ts";
import { cascadeKeyOf, linesOf } from "../../src/formats/project.ts";
import type { Json } from "../../src/json.ts";
import type { Paradigm } from "../../src/problems/paradigm/table.ts";
import { createTask } from "../../src/problems/paradigm/task.ts";
import { entriesOf } from "../../src/problems/project-tasks.ts";
import type { TaskSpec } from "../../src/problems/task.ts";
import type { Block } from "../../src/reports/document.ts";
import { paradigmSummary } from "../../src/reports/paradigm-report.ts";
import { rulesSection } from "../../src/reports/sections/hidden-forms.ts";
import { typedLaws } from "../../src/rules/law-text.ts";
import type { Rule } from "../../src/rules/rule.ts";
import { inflectionsOf, remembered, wordsOf } from "./tables.ts";

export const paradigmSpec = (paradigm: Paradigm): TaskSpec => ({
  kind: "paradigm",
  data: paradigm as unknown as Json,
});

const taskOf = remembered(wordsOf, (project) => createTask(inflectionsOf(project).paradigm, settingsOf({})));

/** The stems that suit these rules best. A column that has no affixes yet gets a guess, and the others keep theirs. */
export function inflected(project: Project, rules: readonly Rule[]) {
  const task = taskOf(project);
  const lexicon = { ...task.start.lexicon, ...entriesOf(project, inflectionsOf(project).columns) };
  return task.conclude({ laws: rules.map((rule) => ({ rule, author: "user" })), lexicon }).findings;
}

export function stems(project: Project): Block[] {
  const { file, laws } = typedLaws(
    linesOf(project, cascadeKeyOf(project)),
    inflectionsOf(project).paradigm.reading,
  );
  const blocks = paradigmSummary(
    inflected(project, file.rules),
    laws.map(({ text }) => text),
  );
  // The editor beside it shows the rules.
  return blocks.slice(rulesSection([]).length);
}
