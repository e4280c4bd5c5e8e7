import { letteredForm, spelledForm } from "../../../formats/reading.ts";
import { groupBy, tally } from "../../../grouping.ts";
import { spaced } from "../../../phonology/word.ts";
import type { Affix, Found, OpenDirection, TreeNode } from "../ancestry.ts";
import { ABSENT, GAP } from "../comparison/sounds.ts";
import type { FamilyHypotheses } from "../hypotheses.ts";
import { changesIn } from "../model/changes.ts";
import { FamilyModel } from "../model/family-model.ts";
import type { History } from "../model/history.ts";
import { withKeptLaws } from "../pins.ts";
import { Constraint } from "../revision/constraint.ts";
import { withoutIdleGroups } from "../revision/rearranging.ts";
import { beliefsIn, withLikeliestWords } from "../revision/words.ts";
import type { FamilyTable } from "../table.ts";
import { confidencesIn, rounded } from "./confidence.ts";
import { etymonOf } from "./etyma.ts";
import { inventoryOf } from "./inventory.ts";
import { type OtherReading, otherReadings } from "./readings.ts";
import { sisterLoansIn } from "./sister-loans.ts";
import { supportIn } from "./support.ts";

const EXAMPLES = 3;

function nodesOf(table: FamilyTable, history: History, support: ReadonlyMap<string, number>): TreeNode[] {
  const {
    model: { sets },
    nodes,
  } = history;
  const named = (sound: number) =>
    sound > GAP ? letteredForm([sets.sounds.segments[sound]!], table.reading)[0]! : "";
  const all = [...table.sets.keys()];
  return nodes.map(({ id, languages, parent, layer }, at) => {
    const above = nodes[parent]?.layer ?? layer;
    const names = languages.map((language) => table.daughters[language]!.name);
    return {
      name: at === 0 ? (table.ancestor ?? "Proto") : names.sort(new Intl.Collator("en").compare).join(" + "),
      languages,
      parent,
      forms: all.map((set) => (sets.has(layer, set) ? spaced(sets.wordOf(layer, set)) : null)),
      innovations: changesIn(above, layer).map(({ from, to, columns }) => ({
        from: named(from),
        to: named(to),
        places: columns.length,
        outOf: history.changesTo(at).outcomes[from]!.total,
      })),
      lost: all.filter(
        (set) =>
          sets.has(above, set) &&
          !sets.has(layer, set) &&
          languages.every((language) => !sets.isUnknown([language], set)),
      ).length,
      ...(support.has(id) && { support: rounded(support.get(id)!) }),
    };
  });
}

/** Of the readings that cost no more without the prior, the widest for each two sounds. */
function directionsOf(
  { model: { sets }, table }: FamilyHypotheses,
  readings: readonly OtherReading[],
): OpenDirection[] {
  const open = readings.filter(({ isOpen }) => isOpen).sort((a, b) => b.columns.length - a.columns.length);
  const named = (sound: number) => spaced(spelledForm(sets.sounds.decode([sound]), table.reading));
  return [...groupBy(open, ({ from, to }) => `${from} ${to}`).values()].map(([widest]) => ({
    sound: named(widest!.from),
    other: named(widest!.to),
    places: widest!.columns.length,
    examples: [...new Set(widest!.columns.map((column) => sets.setOf[column]!))].slice(0, EXAMPLES),
  }));
}

const affixesOf = (
  { compared: { parts, sounds }, table }: FamilyHypotheses,
  side: "prefix" | "ending",
): Affix[] =>
  table.daughters.flatMap(({ reading }, language) => {
    const forms = parts.map((own) => spaced(spelledForm(sounds.decode(own[language]![side]), reading)));
    return [...tally(forms.filter(Boolean))]
      .sort((a, b) => b[1] - a[1])
      .map(([form, words]) => ({ language, form, words }));
  });

/** What a history says, once loans between sisters are taken out of it, and the subgroups that nothing supports. */
export function conclusionsOf(family: FamilyHypotheses, found: History): Omit<Found, "relatedness"> {
  const {
    table,
    model: { sets, given, prices },
  } = family;
  const loans = sisterLoansIn(found);
  const inherited =
    loans.length > 0
      ? withLikeliestWords(found.under(new FamilyModel(sets.without(loans), given, prices)))
      : found;
  const history = withoutIdleGroups(withKeptLaws(inherited, table), new Constraint(table.tree));
  const [beliefs, readings] = [beliefsIn(history), otherReadings(history)];
  const confidences = confidencesIn(history, beliefs, readings);
  const ofColumns = confidences.flatMap(({ ofSounds }, set) =>
    sets
      .columnsOf(set)
      .flatMap((column, at) => (given[column] === ABSENT ? [[column, ofSounds[at]!] as const] : [])),
  );
  const loansOf = groupBy(loans, ({ set }) => set);
  return {
    tree: history.tree,
    nodes: nodesOf(table, history, supportIn(history)),
    etyma: confidences.map((confidence, set) => ({
      ...etymonOf(family, history.root, set, beliefs[set]!, confidence),
      ...(loansOf.has(set) && { loans: loansOf.get(set)! }),
    })),
    inventory: inventoryOf(table, history, new Map(ofColumns)),
    directions: directionsOf(family, readings),
    prefixes: affixesOf(family, "prefix"),
    endings: affixesOf(family, "ending"),
  };
}
