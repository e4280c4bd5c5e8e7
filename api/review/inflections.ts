import { settingsOf } from "../../graphs/options.ts";
import { openSource } from "../../host/files.ts";
import { holdsRun, readRecord } from "../../host/run-folder.ts";
import { isProjectFile } from "../../src/formats/source.ts";
import { projectIn } from "../../src/formats/table.ts";
import type { WordList } from "../../src/formats/word-list.ts";
import { cellPairs } from "../../src/problems/paradigm/cell-pairs.ts";
import type { Paradigm } from "../../src/problems/paradigm/table.ts";
import type { RuleFile } from "../../src/rules/rule-file.ts";

async function inflectionsAt(path: string) {
  if (holdsRun(path)) {
    const { kind, data } = readRecord(path).task;
    if (kind !== "paradigm") return undefined;
    const { hypothesis } = await (await import("../fork.ts")).hypothesisOfRun(path);
    return { paradigm: data as unknown as Paradigm, affixes: hypothesis.lexicon, notices: [] };
  }
  const project = isProjectFile(path) ? await projectIn(await openSource(path)) : undefined;
  if (project?.kind !== "paradigm") return undefined;
  const { entriesOf, paradigmOf } = await import("../../src/problems/project-tasks.ts");
  const read = paradigmOf(project);
  return { ...read, affixes: entriesOf(project, read.columns) };
}

/** The cells of a project or run that holds a table of inflections, each from the stem that suits these rules best. */
export async function inflectedListAt(path: string, { rules }: RuleFile): Promise<WordList | undefined> {
  const saved = await inflectionsAt(path);
  if (!saved) return undefined;
  const { paradigm, affixes, notices } = saved;
  const { createTask } = await import("../../src/problems/paradigm/task.ts");
  const task = createTask(paradigm, settingsOf({}));
  const isWhole = Object.keys(task.start.lexicon).every((key) => key in affixes);
  const { findings } = task.conclude({
    laws: rules.map((rule) => ({ rule, author: "user" })),
    lexicon: { ...task.start.lexicon, ...affixes },
  });
  const method =
    `Each cell is derived from ${isWhole ? "its saved affixes" : "affixes that are guessed where none are saved,"} ` +
    "and the stem that suits the rules best.";
  return { pairs: cellPairs(paradigm, findings), reading: paradigm.reading, notices: [...notices, method] };
}
