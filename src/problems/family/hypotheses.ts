import { LRUCache } from "lru-cache";
import { digest } from "../../digest.ts";
import type { Json } from "../../json.ts";
import type { Grammar } from "../../prior/grammar.ts";
import { remember } from "../../remember.ts";
import type { Edit, Hypothesis } from "../../search/hypothesis.ts";
import { type ComparedTable, compareTable } from "./comparison/compare.ts";
import { alignRow, withProtoform } from "./comparison/multiple-alignment.ts";
import { type Prediction, Predictor } from "./comparison/predictor.ts";
import { ABSENT, GAP } from "./comparison/sounds.ts";
import { AlignedSets, END, type Layer } from "./model/aligned-sets.ts";
import { FamilyModel } from "./model/family-model.ts";
import { firstHistory, History } from "./model/history.ts";
import { SoundPrices } from "./model/prices.ts";
import { fixedSounds } from "./pins.ts";
import { type FamilyTable, isUnknownIn } from "./table.ts";
import { type Branch, languagesOf, type Tree } from "./tree.ts";

/** With fewer of the user's protoforms than this, they are kept, and the others are found as if there were none. */
const ENOUGH_TO_FOLLOW = 30;

const SIGNS = new Map([
  [GAP, "-"],
  [ABSENT, "·"],
  [END, "|"],
]);
const SIGNED = new Map([...SIGNS].map(([sound, sign]) => [sign, sound]));

const keyOf = ({ id }: Branch) => `ancestor of ${id}`;

const signsIn = (text?: Json): string[] => (typeof text === "string" ? text.split(" ") : []);

/** The first column and the length of each word that a layer has. */
function wordsIn(layer: Iterable<number>): { start: number; length: number }[] {
  const sounds = [...layer];
  const isBetween = (at: number) => [ABSENT, END].includes(sounds[at] ?? END);
  return [...sounds.keys()]
    .filter((start) => isBetween(start - 1) && !isBetween(start))
    .map((start) => ({ start, length: sounds.indexOf(END, start) - start }));
}

/** A set's columns, and where they begin in the layers that a hypothesis has stored. */
interface Place {
  readonly start: number;
  readonly length: number;
  readonly stored: number;
}

/** Those of the sets that are as long as when they were stored. The root tells, since it alone has a word in each. */
function placesOf(storedRoot: Json | undefined, root: Layer): Place[] {
  const [then, now] = [wordsIn(signsIn(storedRoot).map((sign) => SIGNED.get(sign) ?? GAP)), wordsIn(root)];
  if (then.length !== now.length) return [];
  return now.flatMap((word, nth) =>
    word.length === then[nth]!.length ? { ...word, stored: then[nth]!.start } : [],
  );
}

/** A family's hypothesis has no laws. Its lexicon has the tree, and the aligned words of the root and each subgroup. */
export class FamilyHypotheses {
  readonly compared: ComparedTable;
  readonly model: FamilyModel;
  /** For each set that lacks the user's protoform where others have it, the forms that their conventions suggest. */
  readonly predictions: ReadonlyMap<number, readonly Prediction[]>;
  /** Whether the protoforms are settled before the search, which then looks only for the tree. */
  readonly isAnchored: boolean;
  private readonly histories = new LRUCache<string, History>({ max: 8 });

  constructor(
    readonly table: FamilyTable,
    grammar: Grammar,
  ) {
    const root = table.daughters.length;
    const given = table.sets.filter(({ protoform }) => protoform).length;
    this.isAnchored = given >= Math.min(ENOUGH_TO_FOLLOW, table.sets.length);
    this.compared = compareTable(table, { withoutAffixes: true });
    const { sounds, scores, rows } = this.compared;
    const open = this.isAnchored
      ? [...rows.keys()].filter((set) => !rows[set]![root] && rows[set]!.some(Boolean))
      : [];
    const predictor = open.length > 0 ? new Predictor(root, this.compared.alignments, sounds) : undefined;
    this.predictions = new Map(open.map((set) => [set, predictor!.predict(this.compared.alignments[set]!)]));
    const alignments = this.compared.alignments.map((columns, set) => {
      const [best] = this.predictions.get(set) ?? [];
      return best
        ? withProtoform(alignRow(rows[set]!.with(root, best.form), scores), root, best.form, scores)
        : columns;
    });
    const unknown = table.sets.map((set) =>
      [...set.forms.keys()].filter((language) => isUnknownIn(set, language)),
    );
    const sets = new AlignedSets(sounds, alignments, root, unknown);
    const fixed = fixedSounds(table, sets);
    this.model = new FamilyModel(sets, fixed, new SoundPrices(sets, grammar));
  }

  get start(): Hypothesis {
    const { tree = [], daughters } = this.table;
    const unplaced = [...daughters.keys()].filter((language) => !languagesOf(tree).includes(language));
    return { laws: [], lexicon: { tree: [...(tree as Tree[]), ...unplaced] as Json } };
  }

  keyOf({ lexicon }: Hypothesis): string {
    return digest(JSON.stringify(lexicon));
  }

  historyOf(hypothesis: Hypothesis): History {
    const { lexicon } = hypothesis;
    return remember(this.histories, this.keyOf(hypothesis), () => {
      const first = firstHistory(this.model, lexicon.tree as Tree);
      const places = placesOf(lexicon[keyOf(first.nodes[0]!)], first.root);
      return new History(this.model, first.tree, (branch, at) =>
        this.read(lexicon[keyOf(branch)], first.nodes[at]!.layer, places),
      );
    });
  }

  /** The edit that turns a hypothesis into a history, if they differ. */
  revision(from: Hypothesis, { tree, nodes }: History): Edit[][] {
    const all: [string, Json][] = [
      ["tree", tree as Json],
      ...nodes.flatMap((node): [string, Json][] =>
        node.children.length > 0 ? [[keyOf(node), this.written(node.layer)]] : [],
      ),
    ];
    const entries = all.filter(([key, value]) => JSON.stringify(from.lexicon[key]) !== JSON.stringify(value));
    return entries.length > 0 ? [[{ kind: "revise", entries: Object.fromEntries(entries) }]] : [];
  }

  private written(layer: Layer): string {
    return Array.from(layer, (sound) => SIGNS.get(sound) ?? this.model.sets.sounds.segments[sound]).join(" ");
  }

  /** Words that do not fit the alignment, as those of another release may not, give way to the first guess. */
  private read(text: Json | undefined, first: Layer, places: readonly Place[]): Layer {
    const { segments } = this.model.sets.sounds;
    const numbers = new Map([...segments.map((segment, sound) => [segment, sound] as const), ...SIGNED]);
    const sounds = signsIn(text).map((sign) => numbers.get(sign) ?? ABSENT);
    const layer = first.slice();
    for (const { stored, start, length } of places) {
      const word = sounds.slice(stored, stored + length);
      if (layer[start] !== ABSENT && word.every((sound) => sound >= GAP)) layer.set(word, start);
    }
    return layer;
  }
}
