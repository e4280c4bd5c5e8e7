import { differencesIn } from "../../src/evidence/differences.ts";
import type { Project } from "../../src/formats/project.ts";
import { groupBy } from "../../src/grouping.ts";
import { sharedCorpus } from "../../src/objective/corpus.ts";
import { align } from "../../src/phonology/alignment.ts";
import type { Edit } from "../../src/search/hypothesis.ts";
import { finished } from "../../src/search/move.ts";
import type { Trial } from "../../tools/trial.ts";
import { type WordRef, wordId } from "../document/word-ref.ts";
import { derivationOf } from "./evidence.ts";
import { layerRepair } from "./layer-repair.ts";
import { RepairDrafter, segmentsIn } from "./repair-drafts.ts";
import { netCostOf, Reviser, type Revision } from "./revisions.ts";

/** The laws that the search itself would draft for the word's faults. They can have classes, and tests at a distance. */
function draftsOfSearch({ task, hypothesis }: Reviser, row: number): (readonly Edit[])[] {
  const { output, target } = task.examples(hypothesis)[row]!;
  return differencesIn(align(output, target))
    .flatMap(({ from, to }) => task.goalFor(hypothesis, { from: segmentsIn(from), to: segmentsIn(to) }) ?? [])
    .flatMap((goal) =>
      finished(task.moves[0]!.draft(hypothesis, { goal, appendOnly: false, drafts: 3, seed: 0 })),
    );
}

/** Of the trials of one kind: the cheapest of those that do least harm, and the cheapest of all if it does more good than harm. */
function bestOf(trials: readonly Trial[]): Trial[] {
  const byCost = trials.toSorted((a, b) => a.cost - b.cost);
  const safest = byCost.toSorted((a, b) => a.broken.length - b.broken.length)[0]!;
  const cheapest = byCost[0]!;
  return cheapest !== safest && cheapest.mended.length > cheapest.broken.length
    ? [cheapest, safest]
    : [safest];
}

/** The best edits of each kind that bring a word nearer its reflex. Those that harm no word come first. */
export function repairs(project: Project, word: WordRef): Revision[] {
  const reviser = new Reviser(project);
  const { task, hypothesis, list } = reviser;
  const row = list.words.findIndex((other) => wordId(other) === wordId(word));
  if (row < 0) return [];
  const { derivations, row: derived } = derivationOf(list, row);
  const { majors, classes } = sharedCorpus(list.pairs, list.reading).prices.environments;
  const tests = [...majors, ...classes].map(({ anyOf }) => anyOf);
  const drafter = new RepairDrafter(derivations, derived, tests);
  const singly = (edits: readonly Edit[]) => edits.map((edit) => [edit]);
  const drafts = {
    "Narrow a law": singly(drafter.narrowings()),
    "Widen a law": singly(drafter.widenings()),
    "Add a law": [...draftsOfSearch(reviser, row), ...singly(drafter.newLaws())],
    "Move a law": singly(drafter.moves()),
    "Drop a law": singly(drafter.removals()),
  };
  const found = Object.entries(drafts).flatMap(([title, all]) => {
    const helpful = all
      .flatMap((edits) => reviser.tried(edits) ?? [])
      .filter(({ mended }) => mended.includes(row));
    const byDistance = groupBy(helpful, ({ after }) => task.assess(after, hypothesis).distances[row]!);
    const nearest = byDistance.get(Math.min(...byDistance.keys()));
    return nearest ? bestOf(nearest).map((trial) => ({ title, trial })) : [];
  });
  const layer = layerRepair(reviser, derivations, derived);
  const isRuinous = ({ trial }: (typeof found)[number]) =>
    !trial.pays && trial.broken.length > trial.mended.length;
  const offered = (found.every(isRuinous) ? found : found.filter((each) => !isRuinous(each))).map(
    ({ title, trial }) => ({
      revision: reviser.revision(title, trial),
      harm: Number(trial.broken.length > 0 && !trial.pays),
    }),
  );
  return [...offered, ...(layer ? [{ revision: layer, harm: 0 }] : [])]
    .sort((a, b) => a.harm - b.harm || netCostOf(a.revision) - netCostOf(b.revision))
    .map(({ revision }) => revision);
}

/** What it would do to put each of some other laws in the place of the one on a line. */
export function rivals(project: Project, line: string, laws: readonly string[]): Revision[] {
  const reviser = new Reviser(project);
  const at = reviser.list.laws.findIndex((law) => law.line.id === line);
  return laws.flatMap((law) => {
    const trial = reviser.tried([{ kind: "replace", at, rule: reviser.read(law) }]);
    return trial ? reviser.revision("Its rival", trial) : [];
  });
}
