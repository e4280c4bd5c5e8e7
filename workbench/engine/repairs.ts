import { settingsOf } from "../../graphs/options.ts";
import { differencesIn } from "../../src/evidence/differences.ts";
import type { Line, Project } from "../../src/formats/project.ts";
import { cascadeKeyOf, linesOf } from "../../src/formats/project.ts";
import { letteredForm } from "../../src/formats/reading.ts";
import { groupBy } from "../../src/grouping.ts";
import { align } from "../../src/phonology/alignment.ts";
import { spaced } from "../../src/phonology/word.ts";
import { loadTask } from "../../src/problems/load.ts";
import { reflexesSpec } from "../../src/problems/reflexes/task.ts";
import { starred } from "../../src/reports/wording.ts";
import { withLaws } from "../../src/rules/law-text.ts";
import { lawPrinter } from "../../src/rules/print.ts";
import { leavesOf } from "../../src/search/goal.ts";
import type { Edit } from "../../src/search/hypothesis.ts";
import { applyEdits, faultOf, rulesOf } from "../../src/search/hypothesis.ts";
import { finished, goalsOf } from "../../src/search/move.ts";
import type { WordRef } from "../document/word-ref.ts";
import { findWord } from "./evidence.ts";
import { lawsIn } from "./lists.ts";
import { reflexDataOf } from "./searches.ts";

/** One edit of the laws that brings a word nearer its reflex. */
export interface Repair {
  readonly added: readonly string[];
  readonly removed: readonly string[];
  /** For an edit that only moves a law, that law. */
  readonly moved?: string;
  readonly derivesIt: boolean;
  /** Whether the search would take it: it saves more than it costs. */
  readonly pays: boolean;
  readonly mended: readonly string[];
  readonly broken: readonly string[];
  /** The laws as they would then be typed. */
  readonly lines: readonly Line[];
}

const GOALS_TRIED = 10;
const DRAFTS = 3;
const REPAIRS = 4;

/** The best repairs for a word, by the same moves that the search has. */
export async function repairs(project: Project, ref: WordRef): Promise<Repair[]> {
  const cascade = cascadeKeyOf(project);
  const word = findWord(project, cascade, ref)?.at;
  if (word === undefined) return [];
  const typed = lawsIn(project, cascade);
  const data = reflexDataOf(project, typed, false);
  const task = await loadTask(reflexesSpec(data), settingsOf({}));
  const { start, moves } = task;
  const before = task.assess(start);
  const example = task.examples(start)[word]!;
  const segmentsOf = (form: string) => (form ? form.split(" ") : []);
  const own = differencesIn(align(example.output, example.target)).flatMap(
    ({ from, to }) => task.goalFor(start, { from: segmentsOf(from), to: segmentsOf(to) }) ?? [],
  );
  const bearing = leavesOf(goalsOf(moves, start)).filter(
    ({ words, detour }) => !detour && words.includes(word),
  );
  const goals = [...own, ...bearing.sort((a, b) => b.promise - a.promise).slice(0, GOALS_TRIED)];
  const drafts = [
    ...goals.flatMap((goal) =>
      finished(
        (moves.find(({ name }) => name === goal.move) ?? moves[0]!).draft(start, {
          goal,
          appendOnly: false,
          drafts: DRAFTS,
          seed: 0,
        }),
      ),
    ),
    ...start.laws.map((_, at): Edit[] => [{ kind: "remove", at }]),
  ];

  const print = lawPrinter(data.reading);
  const printed = rulesOf(start).map(print);
  const label = (at: number) => starred(spaced(letteredForm(data.pairs[at]!.protoform, data.reading)));
  const found = drafts.flatMap((edits) => {
    if (faultOf(start, edits)) return [];
    const edited = applyEdits(start, edits, "symbolic");
    const { distances, cost, key } = task.assess(edited, start);
    if (distances[word]! >= before.distances[word]!) return [];
    const rules = rulesOf(edited).map(print);
    const turned = (to: boolean) =>
      [...data.pairs.keys()].filter((at) => !distances[at] === to && !before.distances[at] !== to).map(label);
    const [first] = edits;
    const repair: Repair = {
      added: rules.filter((rule) => !printed.includes(rule)),
      removed: printed.filter((rule) => !rules.includes(rule)),
      moved: first?.kind === "move" ? printed[first.at] : undefined,
      derivesIt: distances[word] === 0,
      pays: cost < before.cost,
      mended: turned(true),
      broken: turned(false),
      lines: withLaws(linesOf(project, cascade), typed, rules),
    };
    return { repair, cost, key, laws: rules.length };
  });
  const distinct = groupBy(
    found.sort((a, b) => a.cost - b.cost || a.laws - b.laws),
    ({ key }) => key,
  );
  return [...distinct.values()].slice(0, REPAIRS).map(([best]) => best!.repair);
}
